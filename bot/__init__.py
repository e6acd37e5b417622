"""The application. Imports no chat SDK: it reaches platforms through `platform.Platform`."""
