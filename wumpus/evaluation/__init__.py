"""How good an agent is, over many caves or over all of them."""
