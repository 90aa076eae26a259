"""What a paper cites: the marks in its sentences, and the papers that its entries stand for."""
