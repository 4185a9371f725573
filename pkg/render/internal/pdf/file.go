// Package pdf writes the objects of a PDF/X-1a:2001 file, or of a plain PDF if its
// [Artwork] breaks that standard. It is given finished content streams, and knows
// nothing of how they were drawn.
//
// The same [File] always gives the same bytes. Those bytes must not change within
// a release, so the order, numbering and spacing of the objects all matter.
package pdf

import (
	"crypto/sha256"
	"fmt"
	"hash/adler32"
	"slices"
	"time"
)

// A File is everything that one PDF holds.
type File struct {
	Title  string
	Date   time.Time
	Intent OutputIntent
	// MediaBox and BleedBox are the same for every page, and TrimBoxes take turns.
	MediaBox, BleedBox Box
	TrimBoxes          [2]Box
	// Pages holds each page's content stream.
	Pages []Deflated
	// Content streams call Fonts[i] /Fi, and XObjects[i] /Xi.
	Fonts    []Font
	XObjects []XObject
}

// An OutputIntent names a printing condition in the ICC's registry. Its strings
// are written without escaping.
type OutputIntent struct{ ID, Description string }

// A Box is a page boundary, in hundredths of a point.
type Box struct{ Left, Bottom, Right, Top int64 }

func (b Box) array() []byte {
	array := []byte("[")
	for _, edge := range [...]int64{b.Left, b.Bottom, b.Right, b.Top} {
		array = AppendHundredths(array, edge)
	}
	array[len(array)-1] = ']' // replaces the last space
	return array
}

// A Font is the objects that embed one font.
type Font interface {
	// NumObjects returns how many objects WriteObjects writes.
	NumObjects() int
	// WriteObjects numbers them from first, which is the font dictionary.
	WriteObjects(w *Writer, first Ref)
}

// refs holds the numbers of a file's objects. Objects refer to later ones, so the
// numbers are reserved before anything is written.
type refs struct {
	pageTree, resources Ref
	// Each page is followed by its content stream.
	firstPage              Ref
	info, catalog, fontMap Ref
	fonts                  []Ref
	firstXObject           Ref
	// These are gathered as artwork is written.
	layers, hiddenLayers []Ref
}

// resourceDictionary lists every font, and the XObjects with the given indexes.
func (r *refs) resourceDictionary(xObjects []int) string {
	var names []byte
	for _, i := range xObjects {
		names = fmt.Appendf(names, "/X%d %v", i, r.firstXObject+Ref(i))
	}
	return fmt.Sprintf("<</Font %v/XObject<<%s>>>>", r.fontMap, names)
}

// Bytes returns the encoded file.
func (f *File) Bytes() []byte {
	version, isPDFX := f.standard()
	w := newWriter(version, f.estimateSize())
	r := f.reserveRefs(w)
	f.writePageTree(w, r)
	afterPages := len(w.file)
	f.writeFonts(w, r)
	f.writeXObjects(w, r)
	w.Object(r.info, f.info(isPDFX))
	w.Object(r.catalog, f.catalog(r, isPDFX))
	return w.finish(r.catalog, r.info, f.id(w.file[afterPages:]))
}

// id is a digest of the file, so it repeats when the content does. The checksum that
// ends a page's content stands for the page, which saves hashing most of the bytes.
func (f *File) id(afterPages []byte) []byte {
	pages := slices.Concat(f.MediaBox.array(), f.BleedBox.array(), f.TrimBoxes[0].array())
	for _, content := range f.Pages {
		pages = append(pages, content[len(content)-adler32.Size:]...)
	}
	digest := sha256.New()
	digest.Write(pages)
	digest.Write(afterPages)
	return digest.Sum(nil)[:16]
}

// standard returns the version of PDF that f needs, and whether it is PDF/X-1a.
func (f *File) standard() (version Version, isPDFX bool) {
	for _, x := range f.XObjects {
		if artwork, ok := x.(*Artwork); ok {
			version = max(version, artwork.Version)
		}
	}
	return max(version, VersionX1a), version == 0
}

// estimateSize is a little more than most files need, so that the buffer seldom grows.
func (f *File) estimateSize() int {
	const perFile, perPage, perFont, perXObject = 2 << 10, 300, 16 << 10, 600
	size := perFile + perPage*len(f.Pages) + perFont*len(f.Fonts) + perXObject*len(f.XObjects)
	for _, content := range f.Pages {
		size += len(content)
	}
	for _, x := range f.XObjects {
		switch x := x.(type) {
		case *Artwork:
			size += x.Size()
		case Image:
			size += len(x.Samples)
		case Form:
			size += len(x.Content)
		}
	}
	return size
}

func (f *File) reserveRefs(w *Writer) *refs {
	r := &refs{
		pageTree: w.reserve(1), resources: w.reserve(1), firstPage: w.reserve(2 * len(f.Pages)),
		info: w.reserve(1), catalog: w.reserve(1), fontMap: w.reserve(1),
	}
	for _, font := range f.Fonts {
		r.fonts = append(r.fonts, w.reserve(font.NumObjects()))
	}
	r.firstXObject = w.reserve(len(f.XObjects))
	return r
}

// pagesPerBranch keeps the page tree within PDF 1.3's limit of 8,191 entries in
// an array.
const pagesPerBranch = 1000

// writePageTree writes a root, its branches, and the pages of each branch.
func (f *File) writePageTree(w *Writer, r *refs) {
	var branches []byte
	for start := 0; start < len(f.Pages); start += pagesPerBranch {
		branch := f.writeBranch(w, r, start, min(start+pagesPerBranch, len(f.Pages)))
		branches = append(branch.append(branches), ' ')
	}
	w.Object(r.pageTree, fmt.Appendf(nil, "<</Type/Pages/Count %d/Kids[%s]/MediaBox%s>>",
		len(f.Pages), branches, f.MediaBox.array()))
}

// writeBranch writes f.Pages[start:end] and their parent, which it returns.
func (f *File) writeBranch(w *Writer, r *refs, start, end int) Ref {
	branch := w.reserve(1)
	// The dictionaries of every second page differ only in their last entry.
	var shared [2][]byte
	for i, trim := range f.TrimBoxes {
		shared[i] = fmt.Appendf(nil, "<</Type /Page\n/Parent %v /TrimBox%s/BleedBox%s\n/Resources %v\n/Contents ",
			branch, trim.array(), f.BleedBox.array(), r.resources)
	}
	var dictionary, kids []byte
	for i := start; i < end; i++ {
		page := r.firstPage + Ref(2*i)
		content := page + 1
		dictionary = append(content.append(append(dictionary[:0], shared[i%2]...)), ">>"...)
		w.Object(page, dictionary)
		w.Stream(content, "", f.Pages[i])
		kids = append(page.append(kids), ' ')
	}
	w.Object(branch, fmt.Appendf(nil, "<</Type/Pages/Parent %v/Count %d/Kids[%s]>>", r.pageTree, end-start, kids))
	return branch
}

func (f *File) writeFonts(w *Writer, r *refs) {
	var names []byte
	for i, font := range f.Fonts {
		font.WriteObjects(w, r.fonts[i])
		names = fmt.Appendf(names, "/F%d %v", i, r.fonts[i])
	}
	w.Object(r.fontMap, fmt.Appendf(nil, "<<%s>>", names))
}

// writeXObjects also writes the resource dictionary that all pages share.
func (f *File) writeXObjects(w *Writer, r *refs) {
	all := make([]int, len(f.XObjects))
	for i, x := range f.XObjects {
		all[i] = i
		x.write(w, r.firstXObject+Ref(i), r)
	}
	w.Object(r.resources, []byte(r.resourceDictionary(all)))
}

func (f *File) info(isPDFX bool) []byte {
	date := f.Date.UTC().Format("(D:20060102150405+00'00')")
	b := fmt.Appendf(nil, "<</Title%s/Creator(Tirada)/Producer(Tirada, with gofpdf)/CreationDate%s/ModDate%s/Trapped/False",
		textString(f.Title), date, date)
	if isPDFX {
		b = append(b, "/GTS_PDFXVersion(PDF/X-1:2001)/GTS_PDFXConformance(PDF/X-1a:2001)"...)
	}
	return append(b, ">>"...)
}

func (f *File) catalog(r *refs, isPDFX bool) []byte {
	b := fmt.Appendf(nil, "<</Type/Catalog/Pages %v", r.pageTree)
	if isPDFX {
		b = fmt.Appendf(b, "/OutputIntents[<</Type/OutputIntent/S/GTS_PDFX"+
			"/OutputConditionIdentifier(%s)/OutputCondition(%s)/Info(%s)/RegistryName(http://www.color.org)>>]",
			f.Intent.ID, f.Intent.Description, f.Intent.Description)
	}
	if len(r.layers) > 0 { // fmt writes a slice as PDF does an array
		b = fmt.Appendf(b, "/OCProperties<</OCGs%v/D<</OFF%v>>>>", r.layers, r.hiddenLayers)
	}
	return append(b, ">>"...)
}
