package consoletest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// A document is an OpenAPI document, read by a validator that did not write it.
type document struct {
	Paths map[string]map[string]struct {
		Responses map[string]struct {
			Content map[string]json.RawMessage `json:"content"`
		} `json:"responses"`
	} `json:"paths"`
	routes *http.ServeMux

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

const documentURL = "urn:openapi"

func readDocument(t testing.TB, data []byte) *document {
	d := &document{routes: http.NewServeMux(), compiler: jsonschema.NewCompiler()}
	must(t, json.Unmarshal(data, d))
	for path, operations := range d.Paths {
		for method := range operations {
			d.routes.Handle(strings.ToUpper(method)+" "+path, http.NotFoundHandler())
		}
	}
	whole, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	must(t, err)
	must(t, d.compiler.AddResource(documentURL, whole))
	return d
}

// Routes lists those of the OpenAPI document, as in "GET /api/v1/orders/{order}".
func (c *Console) Routes() (routes []string) {
	for path, operations := range c.document().Paths {
		for method := range operations {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	return routes
}

// Mismatch says why an answer is not one that the OpenAPI document allows, or is nil.
func (c *Console) Mismatch(request *http.Request, answer Answer) error {
	return c.document().check(request, answer)
}

func (d *document) operationOf(request *http.Request) (method, path string) {
	_, pattern := d.routes.Handler(request)
	method, path, _ = strings.Cut(pattern, " ")
	return strings.ToLower(method), path
}

func (d *document) check(request *http.Request, answer Answer) error {
	method, path := d.operationOf(request)
	if d.Paths[path] == nil {
		if answer.Status < http.StatusMultipleChoices {
			return fmt.Errorf("it has no such operation, and the status is %d", answer.Status)
		}
		return nil
	}
	responses, status := d.Paths[path][method].Responses, strconv.Itoa(answer.Status)
	if _, listed := responses[status]; !listed {
		if answer.Status < http.StatusBadRequest {
			return fmt.Errorf("it has no status %s", status)
		}
		status = "default"
	}
	contentType, _, _ := mime.ParseMediaType(answer.Header.Get("Content-Type"))
	switch content := responses[status].Content; {
	case content["*/*"] != nil, len(content) == 0 && len(answer.Body) == 0:
		return nil
	case content[contentType] == nil:
		return fmt.Errorf("it has no content %s", cmp.Or(contentType, "without a type"))
	case !strings.HasSuffix(contentType, "json"):
		return nil
	}
	return d.validate(answer.Body, "paths", path, method, "responses", status, "content", contentType, "schema")
}

func (d *document) checkRequest(request *http.Request, body []byte) error {
	method, path := d.operationOf(request)
	return d.validate(body, "paths", path, method, "requestBody", "content", "application/json", "schema")
}

// validate compares JSON with the schema under some keys of the document.
func (d *document) validate(data []byte, keys ...string) error {
	for i, key := range keys {
		keys[i] = url.PathEscape(strings.ReplaceAll(key, "/", "~1"))
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	schema, err := d.compiler.Compile(documentURL + "#/" + strings.Join(keys, "/"))
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
