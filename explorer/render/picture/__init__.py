"""The tree as a picture, and the viewer that shows it in a browser."""
