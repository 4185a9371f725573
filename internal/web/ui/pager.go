package ui

import (
	"net/url"
	"strconv"

	"github.com/tirada/tirada/internal/paging"
)

// A pager is the links between the pages of a list. Those that lead nowhere are empty.
type pager struct {
	Page, Pages    int
	Previous, Next string
}

// pageAsked returns the page that a query names, or the first.
func pageAsked(page *url.URL) int {
	number, _ := strconv.Atoi(page.Query().Get("page")) // Anything else is no page.
	return max(number, 1)
}

func newPager(page *url.URL, pages int) pager {
	p := pager{Page: pageAsked(page), Pages: pages}
	if p.Page > 1 {
		p.Previous = withQuery(page, "page", strconv.Itoa(min(p.Page-1, pages)))
	}
	if p.Page < pages {
		p.Next = withQuery(page, "page", strconv.Itoa(p.Page+1))
	}
	return p
}

// cutPage returns the page of a list that a query names.
func cutPage[T any](page *url.URL, all []T, size int) ([]T, pager) {
	return paging.Cut(all, pageAsked(page), size), newPager(page, paging.Count(len(all), size))
}
