"""Many games at once. Imports run one way: frames → intake → columns and names."""
