"""Objects by sight: finding them in a view, describing them and matching them."""
