package ui

import (
	"fmt"

	"github.com/tirada/tirada/internal/web/i18n"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// tileNamer calls a symbol by its picture and its badge, and by what its pack calls it.
func tileNamer(l *i18n.Language, own []string) func(mahjong.Symbol) string {
	pictures := pictureNames(l)
	return func(symbol mahjong.Symbol) string {
		number, count := int(symbol), len(pictures)
		name := pictures[(number%count+count)%count]
		if number < 0 || number >= count {
			name = fmt.Sprint(name, " ", number)
		}
		if number >= 0 && number < len(own) {
			name = fmt.Sprintf("%s (%.60s)", name, own[number])
		}
		return name
	}
}

// pictureNames are in the order of pkg/render/internal/faces, as a test checks.
func pictureNames(l *i18n.Language) []string {
	return []string{
		l.T("apple"), l.T("fish"), l.T("star"), l.T("clover"), l.T("grapes"), l.T("carrot"),
		l.T("umbrella"), l.T("butterfly"), l.T("key"), l.T("watermelon"), l.T("snowflake"), l.T("mushroom"),
		l.T("banana"), l.T("gem"), l.T("pine"), l.T("cherries"), l.T("cat"), l.T("anchor"),
		l.T("sun"), l.T("tulip"), l.T("crown"), l.T("cloud"), l.T("flame"), l.T("cactus"),
		l.T("heart"), l.T("moon"), l.T("ice cream"), l.T("duck"), l.T("rainbow"), l.T("musical note"),
		l.T("lightning"), l.T("house"), l.T("die"), l.T("sweet"), l.T("bell"), l.T("sailboat"),
		l.T("strawberry"), l.T("rocket"), l.T("leaf"), l.T("gift"), l.T("paw"), l.T("daisy"),
		l.T("cup"), l.T("ladybird"), l.T("planet"), l.T("hourglass"), l.T("balloon"), l.T("pear"),
	}
}
