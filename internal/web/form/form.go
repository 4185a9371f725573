// Package form reads what a browser or a script posts. Nothing of it touches the disk.
package form

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/reply"
)

// ErrTooMany refuses a request that is past [app.MaxValues].
var ErrTooMany = reply.Refuse(http.StatusRequestEntityTooLarge, "the request has more than %d fields and files; join the files into one", app.MaxValues)

// A Form is the fields and the files of a request.
type Form struct {
	url.Values
	// Files are in the order in which they came.
	Files []File
}

// A File is one that was uploaded in a field.
type File struct {
	Field, Name string
	Data        []byte
}

// Read returns a request's form, of either encoding.
func Read(r *http.Request) (Form, error) {
	parts, err := r.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		err = r.ParseForm()
		return Form{Values: r.PostForm}, Unreadable(err)
	}
	form := Form{Values: url.Values{}}
	for count := 0; err == nil; count++ {
		if count > app.MaxValues {
			return Form{}, ErrTooMany
		}
		err = form.readPart(parts)
	}
	if err == io.EOF { //nolint:errorlint // One that is wrapped means that the body was cut short.
		return form, nil
	}
	return Form{}, Unreadable(err)
}

func (f *Form) readPart(parts *multipart.Reader) error {
	part, err := parts.NextPart()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(part)
	if name := part.FileName(); name != "" {
		f.Files = append(f.Files, File{part.FormName(), name, data})
	} else {
		f.Add(part.FormName(), string(data))
	}
	return err
}

// Unreadable returns the refusal of a body that could not be read. A nil error stays nil.
func Unreadable(err error) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return guard.TooLarge(tooLarge.Limit)
	} else if err != nil {
		return reply.Refuse(http.StatusBadRequest, "the request's body cannot be read (%w); check it and its Content-Type", err)
	}
	return nil
}
