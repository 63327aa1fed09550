"""From a table to the facts and figures that a lesson tells."""
