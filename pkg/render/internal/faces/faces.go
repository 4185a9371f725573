// Package faces draws the pictures on mahjong tiles. Each has a silhouette of its
// own, so that none is told from another by colour alone.
package faces

import "github.com/tirada/tirada/pkg/render"

// Count is the number of pictures.
const Count = len(pictures)

// pictures are in the order of their symbols. Neighbours differ in subject and
// colour, since a pack with few symbols uses the first few.
var pictures = [...]func(painter){
	apple, fish, star, clover, grapes, carrot, umbrella, butterfly, key, watermelon, snowflake, mushroom,
	banana, gem, pine, cherries, cat, anchor, sun, tulip, crown, cloud, flame, cactus,
	heart, moon, iceCream, duck, rainbow, note, lightning, house, die, sweet, bell, sailboat,
	strawberry, rocket, leaf, gift, paw, daisy, cup, ladybird, planet, hourglass, balloon, pear,
}

// Draw draws a picture, from 0 to Count-1, in a square that is centred on the origin.
func Draw(c *render.Canvas, picture int, side render.Length) {
	pictures[picture](painter{canvas: c, side: side})
}

var (
	red       = render.CMYK(0, 92, 85, 0)
	orange    = render.CMYK(0, 52, 100, 0)
	gold      = render.CMYK(0, 24, 100, 0)
	yellow    = render.CMYK(0, 7, 90, 0)
	cream     = render.CMYK(0, 10, 34, 0)
	lime      = render.CMYK(45, 0, 100, 0)
	green     = render.CMYK(78, 0, 100, 4)
	darkGreen = render.CMYK(90, 12, 95, 22)
	teal      = render.CMYK(80, 0, 40, 0)
	paleBlue  = render.CMYK(38, 4, 0, 0)
	blue      = render.CMYK(85, 28, 0, 0)
	navy      = render.CMYK(100, 72, 0, 14)
	purple    = render.CMYK(58, 88, 0, 0)
	pink      = render.CMYK(0, 66, 0, 0)
	palePink  = render.CMYK(0, 32, 2, 0)
	tan       = render.CMYK(4, 34, 68, 6)
	brown     = render.CMYK(16, 62, 92, 38)
	grey      = render.CMYK(14, 6, 0, 34)
	black     = render.Black
	white     = render.White
)
