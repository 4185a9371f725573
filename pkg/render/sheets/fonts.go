package sheets

import "github.com/tirada/tirada/pkg/render"

// Any line may hold a user's text, and so a sign that only the fallback font has.

func regular() *render.Font { return render.Regular().WithFallback() }
func bold() *render.Font    { return render.Bold().WithFallback() }
