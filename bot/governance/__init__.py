"""The only way to an effect: submit, judge, decide, execute, and the controls over them."""
