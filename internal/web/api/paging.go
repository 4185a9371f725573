package api

import "github.com/tirada/tirada/internal/paging"

// PageNumber is the input of an operation that lists.
type PageNumber struct {
	Page int `query:"page" default:"1" minimum:"1"`
}

// A PageQuery asks for a part of a list.
type PageQuery struct {
	Page    int `query:"page" default:"1" minimum:"1"`
	PerPage int `query:"per_page" default:"100" minimum:"1" maximum:"5000"`
}

// Paging says which part of a list an answer has.
type Paging struct {
	Page  int `json:"page"`
	Pages int `json:"pages"`
	Total int `json:"total" doc:"The items on all the pages."`
}

func pageOf[T any](all []T, q PageQuery) ([]T, Paging) {
	return append([]T{}, paging.Cut(all, q.Page, q.PerPage)...), Paging{Page: q.Page, Pages: paging.Count(len(all), q.PerPage), Total: len(all)}
}
