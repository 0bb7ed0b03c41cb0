"""What stands between a request and its view, and between an answer and the network."""
