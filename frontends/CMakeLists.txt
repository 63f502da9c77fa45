# Thin users of the engine's public headers.
