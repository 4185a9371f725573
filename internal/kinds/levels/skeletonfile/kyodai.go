package skeletonfile

import "strings"

func parseKyodai(text string, header line, n *notes) ([]*rawSkeleton, error) {
	if version := strings.TrimSpace(header.text[len("kyodai"):]); version != "3.0" && version != "6.0" {
		return nil, errorAt(header.number, "%.40q is not a known version; use Kyodai 3.0 or 6.0", header.text)
	}
	// The name may be blank or start with "#", so it is not among the content lines.
	var title string
	var rows []line
	for i, content := range strings.Split(text, "\n")[header.number:] {
		switch content = strings.TrimSpace(content); {
		case title == "" && len(rows) == 0 && !isKyodaiRow(content):
			title = content
		case content != "":
			rows = append(rows, line{header.number + i + 1, content})
		}
	}
	name, _, _ := strings.Cut(title, "::")
	return kyodaiGrid.parse(name, rows, n)
}

var kyodaiGrid = grid{width: 34, height: 20, depth: 5, alphabet: "01234"}

func isKyodaiRow(text string) bool {
	return len(text) >= kyodaiGrid.width && strings.Trim(text, kyodaiGrid.alphabet) == ""
}
