"""Decision Tree Explorer: see how ID3, C4.5 and CART grow a tree."""
