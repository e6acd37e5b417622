"""The classifier service, and the one pipeline that files and live chat share."""
