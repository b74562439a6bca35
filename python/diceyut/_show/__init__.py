"""What people see: text, pictures, the widget and progress."""
