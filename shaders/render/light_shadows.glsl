// The shadows of the most important lights.
