package userfile

import (
	"bytes"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing/fstest"
	"unicode"
)

// Add stores a file under the last part of its name, and returns its path. Files of
// one name get numbered folders, since a name may become a title.
func Add(files fstest.MapFS, name string, data []byte) string {
	name = path.Base(strings.Map(plainNameRune, name))
	if strings.Trim(name, "./") == "" {
		name = "file"
	}
	own := name
	for n := 2; files[own] != nil; n++ {
		own = path.Join("copy "+strconv.Itoa(n), name)
	}
	files[own] = &fstest.MapFile{Data: data}
	return own
}

func plainNameRune(r rune) rune {
	switch {
	case r == '\\':
		return '/'
	case unicode.IsControl(r):
		return ' '
	default:
		return r
	}
}

// maxNameBytes is within the 255 that file systems allow.
const maxNameBytes = 200

// deviceName matches the start of what Windows takes for a device, such as con.txt.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(\.|$)`)

// PortableName returns a file's name without the signs, the endings and the names that
// Windows refuses, and short enough for any disk.
func PortableName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
	name = deviceName.ReplaceAllString(name, "${1}_$2")
	if name != "." && strings.HasSuffix(name, ".") || strings.HasSuffix(name, " ") {
		name += "_"
	}
	if len(name) <= maxNameBytes {
		return name
	}
	extension := path.Ext(name[len(name)-len(".markdown"):])
	return strings.ToValidUTF8(name[:maxNameBytes-len(extension)], "") + extension
}

// Extension returns the usual one for a picture, PDF or font, or "" for other content.
func Extension(data []byte) string {
	for _, format := range []struct{ start, extension string }{
		{"\x89PNG", ".png"}, {"\xff\xd8", ".jpg"}, {"%PDF", ".pdf"}, {"OTTO", ".otf"}, {"\x00\x01\x00\x00", ".ttf"}, {"true", ".ttf"},
	} {
		if bytes.HasPrefix(data, []byte(format.start)) {
			return format.extension
		}
	}
	return ""
}
