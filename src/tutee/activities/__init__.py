"""Elementary actions and the activities that are made of them, from the tracks of objects on a table."""
