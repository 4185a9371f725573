package sheets

import (
	"github.com/tirada/tirada/pkg/render"
)

// cutTop removes a strip from the top of r and returns it. The other cut functions
// do the same on their sides.
func cutTop(r *render.Rect, height render.Length) render.Rect {
	r.Y, r.H = r.Y+height, r.H-height
	return render.Rect{X: r.X, Y: r.Y - height, W: r.W, H: height}
}

func cutBottom(r *render.Rect, height render.Length) render.Rect {
	r.H -= height
	return render.Rect{X: r.X, Y: r.Bottom(), W: r.W, H: height}
}

func cutLeft(r *render.Rect, width render.Length) render.Rect {
	r.X, r.W = r.X+width, r.W-width
	return render.Rect{X: r.X - width, Y: r.Y, W: width, H: r.H}
}

func cutRight(r *render.Rect, width render.Length) render.Rect {
	r.W -= width
	return render.Rect{X: r.Right(), Y: r.Y, W: width, H: r.H}
}

func leftMiddle(r render.Rect) render.Point { return render.Point{X: r.X, Y: r.Centre().Y} }
