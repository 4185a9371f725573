package sheets

import (
	"cmp"
	"fmt"
	"image/color"
	"regexp"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/render"
)

// A Colour is the ink of a game's frames and blanks. Numbers are always black.
type Colour struct {
	// english is the colour's name, or its percentages if it has none.
	english, spanish string
	ink              render.Colour
}

// Black needs one plate.
var Black = Colour{"black", "negro", render.Black}

// palette is in the order of a book's games, so neighbours are easy to tell apart.
var palette = []Colour{
	{"blue", "azul", render.CMYK(100, 50, 0, 0)},
	{"orange", "naranja", render.CMYK(0, 58, 100, 0)},
	{"green", "verde", render.CMYK(85, 0, 100, 10)},
	{"yellow", "amarillo", render.CMYK(0, 12, 100, 0)},
	{"pink", "rosa", render.CMYK(0, 75, 0, 0)},
	{"grey", "gris", render.CMYK(0, 0, 0, 60)},
	{"olive", "oliva", render.CMYK(25, 10, 100, 40)},
	{"brown", "marrón", render.CMYK(20, 65, 90, 40)},
	{"red", "rojo", render.CMYK(0, 100, 90, 0)},
	{"purple", "morado", render.CMYK(65, 100, 0, 0)},
	{"aqua", "turquesa", render.CMYK(75, 0, 30, 0)},
	{"maroon", "granate", render.CMYK(10, 100, 50, 45)},
	{"lime", "lima", render.CMYK(45, 0, 100, 0)},
	{"navy", "marino", render.CMYK(100, 80, 0, 45)},
	{"gold", "dorado", render.CMYK(0, 30, 95, 20)},
	{"lilac", "lila", render.CMYK(35, 50, 0, 0)},
	{"sky", "celeste", render.CMYK(60, 5, 0, 0)},
	Black,
}

// Palette returns the named colours, in an order that suits the games of a book.
func Palette() []Colour { return append([]Colour(nil), palette...) }

var (
	inkSyntax    = regexp.MustCompile(`^(\d{1,3})/(\d{1,3})/(\d{1,3})/(\d{1,3})$`)
	screenSyntax = regexp.MustCompile(`^#[0-9a-f]{6}$`)
	spellings    = map[string]string{"gray": "grey", "violet": "purple", "marron": "brown"}
)

// The total of a colour's four percentages: less vanishes, and more smears.
const leastInk, mostInk = 25, 300

// ParseColour reads a name of the [Palette] in English or Spanish, percentages
// of cyan, magenta, yellow and black such as 0/100/90/0, or a screen colour such
// as #c8102e, which it converts by formula.
func ParseColour(text string) (Colour, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	name = cmp.Or(spellings[name], name)
	var names []string
	for _, colour := range palette {
		if name == colour.english || name == colour.spanish {
			return colour, nil
		}
		names = append(names, colour.english)
	}
	var inks [4]int
	if match := inkSyntax.FindStringSubmatch(name); match != nil {
		for i := range inks {
			inks[i], _ = strconv.Atoi(match[i+1]) // the syntax admits only digits
		}
	} else if screenSyntax.MatchString(name) {
		rgb, _ := strconv.ParseUint(name[1:], 16, 24)
		c, m, y, k := color.RGBToCMYK(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb))
		for i, ink := range []uint8{c, m, y, k} {
			inks[i] = (int(ink)*100 + 127) / 255
		}
	} else {
		return Colour{}, fmt.Errorf("unknown colour %.40q; use %s, or inks as C/M/Y/K such as 0/100/90/0, or #RRGGBB", text, strings.Join(names, ", "))
	}
	return colourFromInks(name, inks[0], inks[1], inks[2], inks[3])
}

func colourFromInks(text string, c, m, y, k int) (Colour, error) {
	switch total := c + m + y + k; {
	case max(c, m, y, k) > 100:
		return Colour{}, fmt.Errorf("colour %s has over 100%% of one ink; use 0 to 100 for each", text)
	case total < leastInk || total > mostInk:
		return Colour{}, fmt.Errorf("colour %s has %d%% of ink in all; use one with %d%% to %d%%", text, total, leastInk, mostInk)
	}
	name := fmt.Sprintf("%d/%d/%d/%d", c, m, y, k)
	return Colour{english: name, ink: render.CMYK(c, m, y, k)}, nil
}

// String returns the colour's English name, or else its inks as C/M/Y/K.
func (c Colour) String() string { return c.english }

// MarshalText returns [Colour.String].
func (c Colour) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads what [ParseColour] reads.
func (c *Colour) UnmarshalText(text []byte) (err error) {
	*c, err = ParseColour(string(text))
	return err
}

// name returns "" for a colour that is known only by its inks.
func (c Colour) name(language Language) string {
	if language == Spanish || c.spanish == "" {
		return c.spanish
	}
	return c.english
}

// shade returns the tint of blank squares. Dark inks are lightened more, so that
// all games look about equally dark.
func (c Colour) shade() render.Colour {
	cyan, magenta, yellow, black := c.ink.Inks()
	darkness := (3*cyan+5*magenta+yellow)/10 + black
	return c.ink.Tint(max(20, 62-darkness*42/100))
}

// contrast returns the colour of text that stands out on c: bare paper on a dark
// ink, and black on a light one.
func (c Colour) contrast() render.Colour {
	cyan, magenta, yellow, black := c.ink.Inks()
	if darkness := (40*cyan+55*magenta+8*yellow)/100 + black; darkness >= 45 {
		return render.White
	}
	return render.Black
}
