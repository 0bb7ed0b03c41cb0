"""The product's nouns, as plain records. `store` returns them, and `play` changes them."""
