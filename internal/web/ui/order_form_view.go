package ui

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

type orderFormView struct {
	Kind   jobs.KindName
	Action string
	// Repeats names the order that the form started from, if it did.
	Repeats string
	// Main is shown at once, and Groups are folded away.
	Main   []*control
	Groups []*controlGroup
	Name   *control

	Preview app.Preview
	// IsSound says that the order passed, and Notes has every error and warning.
	IsSound bool
	Notes   []note

	words    wording
	controls map[problem.Option]*control
}

type controlGroup struct {
	Title    string
	Controls []*control
}

// IsOpen reports whether the group has anything that should not be hidden.
func (g controlGroup) IsOpen() bool {
	return slices.ContainsFunc(g.Controls, func(c *control) bool { return len(c.Notes) > 0 })
}

// Changed counts the options of the group that are not at their defaults.
func (g controlGroup) Changed() (count int) {
	for _, c := range g.Controls {
		if c.Value != "" && c.Value != c.Default || len(c.Kept) > 0 {
			count++
		}
	}
	return count
}

// A control is an option as the form shows it. Its texts are translated.
type control struct {
	options.Field
	Value string
	// Kept are the files, or orders, that the form started with.
	Kept                       []keptFile
	Pasted, PastedName, Source string
	Notes                      []note
}

type keptFile struct {
	Path   string
	IsUsed bool
}

// IsInvalid reports whether the control has an error.
func (c control) IsInvalid() bool {
	return slices.ContainsFunc(c.Notes, func(n note) bool { return n.IsError })
}

// rank puts required files first, and other files last.
func (c control) rank() int {
	switch {
	case c.IsRequired:
		return 0
	case c.Type != options.Path:
		return 1
	default:
		return 2
	}
}

// HasLines reports whether the control takes a value on each line.
func (c control) HasLines() bool {
	return c.IsList && !c.CommaSeparates && (c.Suggestions == nil || strings.Contains(c.Value, "\n"))
}

// IsOn is for a switch.
func (c control) IsOn() bool {
	on, _ := options.ParseSwitch(c.Value) // What is neither is off.
	return on
}

// A note is an error or a warning. Option and Label are empty unless it has a field.
type note struct {
	Option      problem.Option
	Label, Text string
	IsError     bool
}

func (p *Pages) orderFormView(r *http.Request, f orderForm) *orderFormView {
	asked := r.URL.Query()
	asked.Del(languageKey)
	v := &orderFormView{
		Kind: f.start.Kind, Action: r.URL.Path + "?" + asked.Encode(), Repeats: asked.Get("repeat"),
		words: wording{p.languageOf(r), f.fields}, controls: map[problem.Option]*control{},
	}
	for _, field := range f.fields {
		c := v.newControl(field, f)
		// What the form started with is worth seeing at once.
		switch v.controls[field.Name] = c; {
		case field.Name == "order":
			v.Name = c
		case field.IsMain || len(f.start.Values[field.Name]) > 0:
			v.Main = append(v.Main, c)
		default:
			v.addToGroup(c)
		}
	}
	// A repeat may lack an option, until the user has given that.
	for _, warning := range f.start.Warnings {
		if f.typed.Get(string(warning.Option)) == "" {
			v.addNote(warning.Option, problem.Flags.Warning(warning), false)
		}
	}
	// A field for files takes a whole row, and would leave a hole in the one before it.
	slices.SortStableFunc(v.Main, func(a, b *control) int { return a.rank() - b.rank() })
	return v
}

func (v *orderFormView) newControl(field options.Field, f orderForm) *control {
	name := string(field.Name)
	c := &control{Field: field, Pasted: f.typed.Get(name + pastedSuffix), PastedName: f.typed.Get(name + pastedNameSuffix), Source: f.typed.Get(name + orderSuffix)}
	c.Label, c.Help = v.words.Text(field.Label), v.words.help(field)
	if field.Type == options.Path {
		for _, path := range f.start.Values[field.Name] {
			c.Kept = append(c.Kept, keptFile{path, slices.Contains(f.typed.Values[name], path)})
		}
		return c
	}
	// A placeholder in capitals names a type, which only the command line needs.
	if c.Placeholder = cmp.Or(field.Default, strings.ReplaceAll(field.Placeholder, "|", " / ")); isTypeName.MatchString(c.Placeholder) && field.Default == "" {
		c.Placeholder = ""
	}
	if c.Value = f.typed.Get(name); len(field.Offers) == 0 {
		return c
	}
	c.Value, c.Offers = cmp.Or(c.Value, field.Default), nil
	if field.Default == "" && field.Offers[0].Value != "" {
		c.Offers = []options.Offer{{Label: v.words.T("Automatic")}}
	}
	for _, offer := range field.Offers {
		c.Offers = append(c.Offers, options.Offer{Value: offer.Value, Label: v.words.Text(offer.Label)})
	}
	if c.Value != "" && !slices.ContainsFunc(c.Offers, func(o options.Offer) bool { return o.Value == c.Value }) {
		c.Offers = append(c.Offers, options.Offer{Value: c.Value, Label: c.Value})
	}
	return c
}

var isTypeName = regexp.MustCompile(`^[A-Z]+$`)

// addToGroup keeps the options that have no heading of their own for the last.
func (v *orderFormView) addToGroup(c *control) {
	others := v.words.T("More options")
	title := cmp.Or(v.words.Text(c.Group), others)
	i := slices.IndexFunc(v.Groups, func(g *controlGroup) bool { return g.Title == title })
	if i < 0 {
		if i = len(v.Groups); i > 0 && v.Groups[i-1].Title == others {
			i--
		}
		v.Groups = slices.Insert(v.Groups, i, &controlGroup{Title: title})
	}
	v.Groups[i].Controls = append(v.Groups[i].Controls, c)
}

// show puts a preview, its warnings and its errors where they belong.
func (v *orderFormView) show(preview app.Preview, err error) {
	v.Preview, v.IsSound = preview, err == nil
	if err != nil {
		for _, fault := range problem.Each(err) {
			v.addNote(problem.OptionOf(fault), problem.Flags.Describe(fault), true)
		}
	}
	for _, warning := range preview.Warnings {
		v.addNote(warning.Option, problem.Flags.Warning(warning), false)
	}
}

func (v *orderFormView) addNote(option problem.Option, english string, isError bool) {
	n := note{Text: v.words.of(english), IsError: isError}
	if c := v.controls[option]; c != nil {
		n.Option, n.Label, n.Text = option, c.Label, v.words.besideField(option, english)
		c.Notes = append(c.Notes, n)
	}
	v.Notes = append(v.Notes, n)
}
