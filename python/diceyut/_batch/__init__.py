"""Many games at once. Imports run one way: frames and log → intake → columns and names."""
