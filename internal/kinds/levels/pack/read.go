package pack

import (
	"fmt"
	"io/fs"
	"strings"
	"unicode"

	"github.com/tirada/tirada/internal/kinds/levels/skeletonfile"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
)

// A Pack is the levels of one file or of several.
type Pack struct {
	// Text is UTF-8 that [Parse] reads as Entries.
	Text string
	// Entries are in the order of the files.
	Entries  []Entry
	Warnings problem.Warnings
}

// Read joins the levels of one or more files, which may not share a number.
func Read(files fs.FS, paths ...string) (Pack, error) {
	var p Pack
	fileOf, size := map[int]string{}, 0
	for _, path := range paths {
		file, err := userfile.ReadText(files, path, MaxBytes)
		if err != nil {
			return p, err
		}
		if size += len(file.Content); size > MaxBytes {
			return p, fmt.Errorf("%s: with it the packs hold more than %d MiB, which is the limit; sweep them apart", path, MaxBytes>>20)
		}
		p.noteEncoding(path, file)
		entries, err := Parse(path, file.Content)
		if err != nil {
			return p, err
		}
		p.noteRepeatedKey(path, entries)
		for _, entry := range entries {
			if first, taken := fileOf[entry.Number]; taken {
				return p, fmt.Errorf("%s: level %d is in %s too; give each level a number of its own, or sweep the packs apart", path, entry.Number, first)
			}
			fileOf[entry.Number] = path
		}
		p.Text, p.Entries = file.Content, append(p.Entries, entries...)
	}
	// One file stays as it is, since reports name a pack by its checksum.
	if len(paths) > 1 {
		p.Text = join(p.Entries)
	}
	return p, nil
}

// noteEncoding shows how a file that is not Unicode was read. Only a level's name
// can hold letters outside ASCII.
func (p *Pack) noteEncoding(path string, file userfile.Text) {
	at := strings.IndexFunc(file.Content, func(r rune) bool { return r > unicode.MaxASCII })
	if !file.Assumed || at < 0 {
		return
	}
	name, _, _ := strings.Cut(file.Content[1+strings.LastIndexByte(file.Content[:at], '"'):], `"`)
	p.Warnings.Add("pack", fmt.Sprintf("%s:%d", path, file.LineAt(at)),
		"the file is not in UTF-8 and was read as %s, which gives %.40q; if that is wrong, save it as UTF-8", file.Encoding, name)
}

// noteRepeatedKey names the first level that has two values for a key, as when a
// merge has run two levels together.
func (p *Pack) noteRepeatedKey(path string, entries []Entry) {
	for _, entry := range entries {
		if err := skeletonfile.CheckKeys(entry.source); err != nil {
			p.Warnings.Add("pack", path, "in level %d, %w, since only the last is read", entry.Number, err)
			return
		}
	}
}

func join(entries []Entry) string {
	var text strings.Builder
	for _, entry := range entries {
		text.WriteString(entry.source + "\n")
	}
	return text.String()
}
