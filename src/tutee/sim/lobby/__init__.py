"""A lobby in which a robot learns to greet. `environment.Lobby` is the Gymnasium environment."""
