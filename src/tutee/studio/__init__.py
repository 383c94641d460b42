"""The studio: a local web page, an HTTP API and a WebSocket over one `Tutee`."""
