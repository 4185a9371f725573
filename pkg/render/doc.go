// Package render is the base of every printed product: paper, colour, fonts,
// drawing, and a [Document] that ends as a PDF/X-1a:2001 file. The same drawing
// on a document from [NewSVGDocument] gives each page as an SVG file.
//
// Positions count from the top left corner of the trimmed page, with y running
// down. Lengths are integers, so the same calls give the same bytes on every
// machine.
//
// Drawing returns no errors. A document keeps the first and [Document.Finish]
// reports it. To refuse a user's text or file before any work is done, use
// [Font.Check], [Font.Fit], [ParseFont], [ParseLogo], [ParseArtwork],
// [Artwork.Fit] and [Setup.Validate], which need no document. [Font.Warnings],
// [Logo.Warnings] and [FittedArtwork.Warnings] tell of files that can be printed,
// but not well. [OpenLogo] and [OpenArtwork] put off decoding until a picture is drawn.
//
// For long runs, draw what pages share once, as a [Form], and encode text that
// recurs once, as a [Label]. [Canvas.Place], [Canvas.Show], [Canvas.Text] and
// [Canvas.FillRects] allocate only at a position that is new to the document.
//
// A Document, with its forms and labels, belongs to one goroutine. Fonts, logos and
// artwork may be shared by any number of documents at once.
package render
