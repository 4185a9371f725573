package ui

import (
	"maps"
	"net/http"
	"regexp"

	"github.com/tirada/tirada/internal/web/form"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/reply"
)

func (p *Pages) loginRoutes() {
	p.handle("GET /login", guard.Light, p.showLogin)
	p.handle("POST /login", guard.Light, p.logIn)
	p.handle("POST /logout", guard.Light, func(w http.ResponseWriter, r *http.Request) error {
		guard.LogOut(w, r)
		return redirect(w, r, "/login")
	})
}

type loginView struct{ Next, Error string }

// ownPath matches no address of another site, such as //host or /\host.
var ownPath = regexp.MustCompile(`^/[a-z][\w/?&=%.+,~-]*$`)

func nextPath(asked string) string {
	if ownPath.MatchString(asked) {
		return asked
	}
	return "/"
}

func (p *Pages) showLogin(w http.ResponseWriter, r *http.Request) error {
	if p.cfg.Password == nil {
		return redirect(w, r, "/")
	}
	return render(p, w, r, http.StatusOK, "login", loginView{Next: nextPath(r.URL.Query().Get("next"))})
}

func (p *Pages) logIn(w http.ResponseWriter, r *http.Request) error {
	posted, err := form.Read(r)
	if err != nil {
		return err
	}
	next := nextPath(posted.Get("next"))
	if p.cfg.Password != nil {
		if err := p.cfg.Password.LogIn(w, r, posted.Get("password")); err != nil {
			status := reply.Status(r.Context(), err)
			maps.Copy(w.Header(), reply.Headers(status))
			return render(p, w, r, status, "login", loginView{next, err.Error()})
		}
	}
	return redirect(w, r, next)
}
