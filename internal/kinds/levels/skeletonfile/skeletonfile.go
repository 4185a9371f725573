// Package skeletonfile reads the skeleton files of KMahjongg, Kyodai, xmahjongg,
// GNOME Mahjongg and mah. It tells them apart by content, since their names and
// extensions cannot be trusted.
package skeletonfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

const (
	// MaxSkeletons is the most skeletons in one file, and in one order.
	MaxSkeletons = 2000
	// MaxName is the most characters in a name. Longer ones are cut.
	MaxName = 80

	maxFileBytes = 16 << 20
)

// ErrUnknownFormat means that a file does not start as any known format does.
var ErrUnknownFormat = errors.New("not a KMahjongg, Kyodai, xmahjongg, GNOME or mah layout file")

// Read returns the skeletons in a file, which must suit the rules. Those without a
// name take the file's. The warnings tell of what was ignored or assumed.
func Read(files fs.FS, path string, rules mahjong.Rules) ([]*mahjong.Skeleton, problem.Warnings, error) {
	text, err := userfile.ReadText(files, path, maxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	var n notes
	skeletons, err := parse(path, text, rules, &n)
	var warnings problem.Warnings
	for _, note := range n {
		warnings.Add("", placeIn(path, note.line), "%s", note.text)
	}
	return skeletons, warnings, err
}

func parse(path string, text userfile.Text, rules mahjong.Rules, n *notes) ([]*mahjong.Skeleton, error) {
	raws, err := parseAnyFormat(text.Content, n)
	if at, ok := errors.AsType[lineError](err); ok {
		return nil, fmt.Errorf("%s: %w", placeIn(path, at.line), at.cause)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case len(raws) == 0:
		return nil, fmt.Errorf("%s: the file holds no skeletons", path)
	case len(raws) > MaxSkeletons:
		return nil, fmt.Errorf("%s: the file holds %d skeletons and the limit is %d; split it", path, len(raws), MaxSkeletons)
	}

	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	skeletons := make([]*mahjong.Skeleton, len(raws))
	for i, s := range raws {
		name, place := cmp.Or(CleanName(s.name), CleanName(stem)), path
		if len(raws) > 1 {
			name = cmp.Or(CleanName(s.name), CleanName(fmt.Sprint(stem, " ", i+1)))
			place = fmt.Sprintf("%s: skeleton %q", path, name)
		}
		noteName(n, s.name, text)
		if s.tooManyTiles {
			return nil, fmt.Errorf("%s: there are more than %d tiles, which is the limit", place, mahjong.MaxTiles)
		}
		if skeletons[i], err = rules.NewSkeleton(name, s.positions); err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
	}
	return skeletons, nil
}

// noteName notes a name that may not be what its file meant.
func noteName(n *notes, name string, text userfile.Text) {
	clean := CleanName(name)
	if text.Assumed && strings.ContainsFunc(clean, func(r rune) bool { return r > unicode.MaxASCII }) {
		n.add(0, "the file is not UTF-8, so a name was read in %s, as %q; if that is wrong, save the file as UTF-8", text.Encoding, clean)
	}
	if clean != oneLine(name) {
		n.add(0, "a name of more than %d characters was cut to %q; shorten it", MaxName, clean)
	}
}

func parseAnyFormat(text string, n *notes) ([]*rawSkeleton, error) {
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("the file is empty: %w", ErrUnknownFormat)
	}
	lines := contentLines(text)
	if len(lines) == 0 {
		return nil, fmt.Errorf("the file has only comments: %w", ErrUnknownFormat)
	}
	switch first := strings.ToLower(lines[0].text); {
	case strings.HasPrefix(strings.TrimPrefix(first, "k"), "mahjongg-layout"):
		return parseKMahjongg(text, lines, n)
	case strings.HasPrefix(first, "kyodai "):
		return parseKyodai(text, lines[0], n)
	case first[0] == '<' && strings.Contains(strings.ToLower(text), "<mahjongg"):
		return parseGNOME(text, n)
	case startsAsMah.MatchString(text):
		return parseMah(text, n)
	case looksLikeXmahjongg(lines):
		return parseXmahjongg(lines)
	}
	return nil, ErrUnknownFormat
}

// CleanName makes a name fit for one line of a terminal or a table.
func CleanName(name string) string {
	letters := []rune(oneLine(name))
	return strings.TrimSpace(string(letters[:min(len(letters), MaxName)]))
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " ")
}
