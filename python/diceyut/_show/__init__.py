"""Presentation: text, pictures, the notebook widget and the progress bar."""
