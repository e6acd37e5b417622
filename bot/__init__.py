"""The application. Imports no chat SDK: it reaches platforms through `ports.platform.Platform`."""
