package ui

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/i18n"
)

// A page's template defines "title" and "main", and may define "scripts". Those in
// shared are there for every page.
//
//go:embed templates
var templateFiles embed.FS

// A templateSet has each page's template in each language.
type templateSet map[templateKey]*template.Template

type templateKey struct {
	language *i18n.Language
	page     string
}

func parseTemplates(languages i18n.Languages) (templateSet, error) {
	files, err := fs.Glob(templateFiles, "templates/*.html")
	set := templateSet{}
	for _, language := range languages {
		for _, file := range files {
			parsed, err := template.New("").Funcs(templateFuncs(language)).ParseFS(templateFiles, "templates/shared/*.html", file)
			if err != nil {
				return nil, err
			}
			set[templateKey{language, strings.TrimSuffix(path.Base(file), ".html")}] = parsed
		}
	}
	return set, err
}

// A frame is what the layout shows around a page's view.
type frame[View any] struct {
	View     View
	Language *i18n.Language
	// Others are the links to this page in the other languages.
	Others []languageLink
	// Section is the first part of the path, which marks a link of the menu.
	Section            string
	HasMenu, CanLogOut bool
	Version            string
}

type languageLink struct {
	*i18n.Language
	URL string
}

// render answers with the page of that name. It writes nothing if it fails.
func render[View any](p *Pages, w http.ResponseWriter, r *http.Request, status int, page string, view View) error {
	language := p.languageOf(r)
	if r.URL.Query().Has(languageKey) {
		guard.SetCookie(w, r, languageCookie, language.Tag.String(), 365*24*time.Hour)
	}
	section, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	f := frame[View]{View: view, Language: language, Section: section, HasMenu: section != "login", CanLogOut: p.cfg.Password != nil}
	if f.HasMenu {
		f.Version = p.cfg.Version
	}
	for _, other := range p.languages {
		if other != language && r.Method == http.MethodGet {
			f.Others = append(f.Others, languageLink{other, withQuery(r.URL, languageKey, other.Tag.String())})
		}
	}
	var html bytes.Buffer
	if err := p.templates[templateKey{language, page}].ExecuteTemplate(&html, "layout", f); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // Nobody is left to tell of a browser that has gone.
	return nil
}

const (
	languageKey    = "language"
	languageCookie = "tirada_language"
)

// languageOf prefers the link that was just followed, then the last such link, then the browser.
func (p *Pages) languageOf(r *http.Request) *i18n.Language {
	chosen := ""
	if cookie, err := r.Cookie(languageCookie); err == nil {
		chosen = cookie.Value
	}
	return p.languages.Match(r.URL.Query().Get(languageKey), chosen, r.Header.Get("Accept-Language"))
}

// withQuery returns a link to the same page with one key of its query changed.
func withQuery(page *url.URL, key, value string) string {
	query := page.Query()
	query.Set(key, value)
	return "?" + query.Encode()
}
