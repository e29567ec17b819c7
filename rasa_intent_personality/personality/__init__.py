"""How a person's writing comes across, on the Big Five traits."""
