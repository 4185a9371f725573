package pack

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/tirada/tirada/internal/userfile"
)

// levelExtensions are those of the files in a folder that may hold levels. Unity
// loads the last two as text.
var levelExtensions = []string{".json", ".jsonl", ".ndjson", ".txt", ".bytes"}

// Read joins the levels of files and folders, which may not share a number.
func Read(files fs.FS, units Units, paths ...string) (Pack, error) {
	r := reader{files: files, reading: Reading{Units: units, Keep: true}, fileOf: map[int]string{}}
	for _, path := range paths {
		if err := r.addPath(path); err != nil {
			return r.pack, err
		}
	}
	p := r.pack
	// One file stays as it is, since reports name a pack by its checksum.
	if r.count > 1 || r.numberedByName {
		p.Text = p.join()
	}
	p.inspect(units, strings.Join(paths, ", "))
	return p, nil
}

// A reader adds file after file to a pack.
type reader struct {
	files   fs.FS
	reading Reading
	pack    Pack
	fileOf  map[int]string
	// count and size are those of the files that held levels.
	count, size    int
	numberedByName bool
	// warned holds the formats of warnings, each of which is given for one file only.
	warned []string
}

func (r *reader) addPath(path string) error {
	listing, err := userfile.List(r.files, path)
	switch {
	case err != nil:
		return err
	case !listing.IsFolder:
		return r.addFile(path, false)
	}
	if swept := sweptPackAmong(listing.Files); swept != "" {
		return fmt.Errorf("%s: the folder holds a sweep, whose files have each level twice; give only %s", path, swept)
	}
	before, filesBefore, skipped := len(r.pack.Entries), r.count, listing.Links
	var broken []brokenFileError
	for _, file := range listing.Files {
		extension := strings.ToLower(filepath.Ext(file))
		if extension == ".meta" { // Unity keeps one beside every file.
			continue
		}
		err := errUnrelated
		if slices.Contains(levelExtensions, extension) {
			err = r.addFile(file, true)
		}
		switch fault, isBroken := errors.AsType[brokenFileError](err); {
		case isBroken:
			broken = append(broken, fault)
		case errors.Is(err, errUnrelated):
			skipped = append(skipped, file)
		case err != nil:
			return err
		}
	}
	for _, file := range broken {
		if err := r.addBroken(file); err != nil {
			return err
		}
	}
	if len(skipped) > 0 {
		r.pack.Warnings.Add("pack", path, "left out what is not a level: %s", firstFew(skipped))
	}
	if len(r.pack.Entries) == before {
		return fmt.Errorf("%s: the folder holds no levels; put each in a .json file, as %s", path, exampleLevel)
	}
	if r.count-filesBefore > 1 { // By the files' names, level 10 would come before level 2.
		sortByNumber(r.pack.Entries[before:])
	}
	return nil
}

// sweptPackAmong returns a pack.jsonl that lies beside its sweep's batches, or "".
func sweptPackAmong(files []string) string {
	for _, file := range files {
		if dir, name := filepath.Split(file); name == "pack.jsonl" && slices.Contains(files, dir+"batch-000001.jsonl") {
			return file
		}
	}
	return ""
}

func firstFew(names []string) string {
	const few = 5
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
	}
	return strings.Join(names, ", ")
}

var errUnrelated = errors.New("not a level")

func (r *reader) addFile(path string, inFolder bool) error {
	file, err := userfile.ReadText(r.files, path, MaxBytes)
	number, ambiguous := numberInName(path)
	if inFolder && number == noNumber && (errors.Is(err, userfile.ErrBinary) || err == nil && isUnrelated(path, file.Content)) {
		return errUnrelated
	}
	if err != nil {
		return err
	}
	if r.size += len(file.Content); r.size > MaxBytes {
		return fmt.Errorf("%s: with it the packs hold more than %d MiB, which is the limit; sweep them apart", path, MaxBytes>>20)
	}
	r.noteEncoding(path, file)
	s := scanner{text: file.Content, reading: r.reading, fileNumber: number}
	found, err := s.parse(path)
	if err != nil && inFolder && isOneBrokenLevel(path, file.Content, number) {
		return brokenFileError{err, path, number}
	}
	if err != nil {
		return err
	}
	if s.unnumbered != nil && ambiguous {
		r.warnOnce(path, `its level has no number, and was given %d, the last in the file's name; if that is wrong, give each level an "id"`, number)
	}
	for _, entry := range found.Entries {
		if first, taken := r.fileOf[entry.Number]; taken {
			return fmt.Errorf("%s: level %d is in %s too; give each level a number of its own, or sweep the packs apart", path, entry.Number, first)
		}
		r.fileOf[entry.Number] = path
		if key, found := repeatedKey(objectOf(entry.source)); found {
			r.warnOnce(path, "in level %d, the key %.40q occurs twice; remove one, since only the last is read", entry.Number, key)
		}
	}
	r.count, r.numberedByName = r.count+1, r.numberedByName || s.unnumbered != nil
	p := &r.pack
	p.Text, p.Entries, p.levelsKey = file.Content, append(p.Entries, found.Entries...), cmp.Or(p.levelsKey, found.levelsKey)
	p.Warnings = append(p.Warnings, found.Warnings...)
	p.Rules, p.Players = appendNew(p.Rules, found.Rules...), appendNew(p.Players, found.Players...)
	p.addKeys(path, object(found.Keys))
	return nil
}

// isUnrelated reports whether a file is surely no level: notes, or the game's
// settings. A .json file that is broken may be one, and so is refused.
func isUnrelated(path, content string) bool {
	if strings.Contains(strings.ToLower(content), `"tiles"`) {
		return false
	}
	if !gjson.Valid(content) {
		return !strings.Contains(strings.ToLower(filepath.Ext(path)), "json")
	}
	number, _ := numberIn(objectOf(content))
	return number == noNumber
}

func (r *reader) warnOnce(place, format string, args ...any) {
	if !slices.Contains(r.warned, format) {
		r.warned = append(r.warned, format)
		r.pack.Warnings.Add("pack", place, format, args...)
	}
}

// noteEncoding shows how a file that is not Unicode was read. Only a string can
// hold letters outside ASCII.
func (r *reader) noteEncoding(path string, file userfile.Text) {
	at := strings.IndexFunc(file.Content, func(r rune) bool { return r > unicode.MaxASCII })
	if !file.Assumed || at < 0 {
		return
	}
	name, _, _ := strings.Cut(file.Content[1+strings.LastIndexByte(file.Content[:at], '"'):], `"`)
	r.warnOnce(fmt.Sprintf("%s:%d", path, file.LineAt(at)),
		"the file is not in UTF-8 and was read as %s, which gives %.40q; if that is wrong, save it as UTF-8", file.Encoding, name)
}

// repeatedKey finds a key with two values, as when a merge has run two levels together.
func repeatedKey(level object) (string, bool) {
	values := make(map[string]string, len(level))
	for _, m := range level {
		key := strings.ToLower(m.key)
		if first, repeated := values[key]; repeated && first != m.value {
			return key, true
		}
		values[key] = m.value
	}
	return "", false
}

// join returns the text of one file with all the levels.
func (p Pack) join() string {
	levels := make([]string, len(p.Entries))
	for i, entry := range p.Entries {
		levels[i] = entry.source
	}
	if p.levelsKey != "" {
		text, _ := wrap(object(p.Keys), p.levelsKey, len(levels), func(i int) (string, error) { return levels[i], nil })
		return string(text)
	}
	return strings.Join(levels, "\n") + "\n"
}
