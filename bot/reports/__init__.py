"""What the surfaces show, as plain values: a card, the digest and the status."""
