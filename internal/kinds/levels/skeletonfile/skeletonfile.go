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

// Read returns the skeletons in a file. Those without a name take the file's.
func Read(files fs.FS, path string) ([]*mahjong.Skeleton, error) {
	text, err := userfile.ReadText(files, path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	return parse(path, text.Content)
}

func parse(path, text string) ([]*mahjong.Skeleton, error) {
	raws, err := parseAnyFormat(text)
	if at, ok := errors.AsType[lineError](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", path, at.line, at.cause)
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
		if s.tooManyTiles {
			return nil, fmt.Errorf("%s: there are more than %d tiles, which is the limit", place, mahjong.MaxTiles)
		}
		if skeletons[i], err = mahjong.NewSkeleton(name, s.positions); err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
	}
	return skeletons, nil
}

func parseAnyFormat(text string) ([]*rawSkeleton, error) {
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("the file is empty: %w", ErrUnknownFormat)
	}
	lines := contentLines(text)
	if len(lines) == 0 {
		return nil, fmt.Errorf("the file has only comments: %w", ErrUnknownFormat)
	}
	switch first := strings.ToLower(lines[0].text); {
	case strings.HasPrefix(first, "kmahjongg-layout"):
		return parseKMahjongg(lines)
	case strings.HasPrefix(first, "kyodai "):
		return parseKyodai(text, lines[0])
	case first[0] == '<' && strings.Contains(text, "<mahjongg"):
		return parseGNOME(text)
	case startsAsMah.MatchString(text):
		return parseMah(text)
	case looksLikeXmahjongg(lines):
		return parseXmahjongg(lines)
	}
	return nil, ErrUnknownFormat
}

// CleanName makes a name fit for one line of a terminal or a table.
func CleanName(name string) string {
	letters := []rune(strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsGraphic(r)
	}), " "))
	return strings.TrimSpace(string(letters[:min(len(letters), MaxName)]))
}
