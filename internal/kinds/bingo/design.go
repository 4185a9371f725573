package bingo

import (
	"bytes"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// A design is what an order's design files hold. Any part may be missing.
type design struct {
	logo  *render.Logo
	sides map[jobs.InputName]*render.Artwork
	// distinctArtwork has a file once however many sides show it, as a PDF does.
	distinctArtwork []*render.Artwork
	font            *render.Font
	fontBytes       int
}

// A designReader says how far pictures are read.
type designReader struct {
	logo    func([]byte) (*render.Logo, error)
	artwork func([]byte) (*render.Artwork, error)
	// size returns how much artwork counts against [maxArtworkPerPDF].
	size func(artwork *render.Artwork, file []byte) int
}

var (
	// wholePictures finds every fault, for a user who can still mend it.
	wholePictures = designReader{render.ParseLogo, render.ParseArtwork,
		func(artwork *render.Artwork, file []byte) int { return max(len(file), artwork.Memory().InPDF) }}
	// pictureHeaders is enough to lay sheets out. A collector draws none, and a
	// picture may take seconds and hundreds of megabytes to decode.
	pictureHeaders = designReader{render.OpenLogo, render.OpenArtwork,
		func(_ *render.Artwork, file []byte) int { return len(file) }}
)

func (r designReader) read(inputs jobs.Inputs) (_ *design, err error) {
	d := &design{sides: map[jobs.InputName]*render.Artwork{}}
	if file, ok := inputs[logoInput]; ok {
		if d.logo, err = r.logo(file); err != nil {
			return nil, problem.In(problem.Option(logoInput), err)
		}
	}
	if err := r.readSides(d, inputs); err != nil {
		return nil, err
	}
	if file, ok := inputs[fontInput]; ok {
		if d.font, err = render.ParseFont(file); err != nil {
			return nil, problem.In(problem.Option(fontInput), err)
		}
		d.fontBytes = len(file)
	}
	return d, nil
}

// maxArtworkPerPDF lets a worker hold the artwork's files, their converted pictures,
// a PDF and its message in two thirds of the memory that deploy/ gives it.
const maxArtworkPerPDF = 96 << 20

// readSides blames the largest artwork if all of it is too large.
func (r designReader) readSides(d *design, inputs jobs.Inputs) error {
	var files [][]byte
	var largest jobs.InputName
	total, most := 0, 0
	for _, side := range []jobs.InputName{artworkInput, coverInput, backInput} {
		file, ok := inputs[side]
		if !ok {
			continue
		}
		if i := slices.IndexFunc(files, func(other []byte) bool { return bytes.Equal(other, file) }); i >= 0 {
			d.sides[side] = d.distinctArtwork[i]
			continue
		}
		artwork, err := r.artwork(file)
		if err != nil {
			return problem.In(problem.Option(side), err)
		}
		d.sides[side], d.distinctArtwork, files = artwork, append(d.distinctArtwork, artwork), append(files, file)
		size := r.size(artwork, file)
		if total += size; size > most {
			largest, most = side, size
		}
	}
	if total <= maxArtworkPerPDF {
		return nil
	}
	return problem.Invalid(problem.Option(largest), "it takes %d MiB and all the artwork %d MiB, as files or in each PDF, and the limit is %d MiB; export it with its pictures at 300 ppi and compressed as JPEG",
		ceilDiv(most, 1<<20), ceilDiv(total, 1<<20), maxArtworkPerPDF>>20)
}
