package book

// Draw lets tests put a book in a document of SVG.
var Draw = draw
