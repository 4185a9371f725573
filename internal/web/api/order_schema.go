package api

import (
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// describeOrderRequest derives the schemas of an order from each kind's options.
func (s *server) describeOrderRequest() *huma.RequestBody {
	asJSON, asForm := &huma.Schema{}, &huma.Schema{}
	for _, kind := range s.Kinds {
		fields, _ := s.Fields(kind.Name()) // The kind is known.
		name := strings.ToUpper(string(kind.Name()[:1])) + string(kind.Name()[1:])
		own := s.component(name+"Options", optionsSchema(fields))
		asJSON.OneOf = append(asJSON.OneOf, s.component(name+"Order", jsonOrderSchema(kind.Name(), own)))
		asForm.OneOf = append(asForm.OneOf, s.component(name+"Upload", uploadSchema(kind.Name(), own, fields)))
	}
	return &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"application/json":    {Schema: asJSON},
		"multipart/form-data": {Schema: asForm, Encoding: map[string]*huma.Encoding{"options": {ContentType: "application/json"}}},
	}}
}

// component adds a schema to the document, and returns a reference to it.
func (s *server) component(name string, schema *huma.Schema) *huma.Schema {
	s.huma.OpenAPI().Components.Schemas.Map()[name] = schema
	return &huma.Schema{Ref: "#/components/schemas/" + name}
}

func jsonOrderSchema(kind jobs.KindName, options *huma.Schema) *huma.Schema {
	return &huma.Schema{Type: huma.TypeObject, Required: []string{"kind"}, AdditionalProperties: false, Properties: map[string]*huma.Schema{
		"kind":    {Type: huma.TypeString, Enum: []any{kind}},
		"order":   {Type: huma.TypeString, Description: "The order's name. With it, sending the request again makes no second order."},
		"options": options,
		namedFiles: {
			Type: huma.TypeObject, AdditionalProperties: &huma.Schema{Type: huma.TypeString},
			Description: "The text of files that options refer to, by name. Send pictures, fonts and workbooks as multipart/form-data.",
		},
	}}
}

func uploadSchema(kind jobs.KindName, own *huma.Schema, fields []options.Field) *huma.Schema {
	schema, file := jsonOrderSchema(kind, own), &huma.Schema{Type: huma.TypeString, Format: "binary"}
	schema.Description, schema.AdditionalProperties = "Any option may also be a field of its own.", true
	schema.Properties[namedFiles] = &huma.Schema{Type: huma.TypeArray, Items: file, Description: "Files that options refer to by name."}
	for _, field := range fields {
		if field.Type == options.Path {
			schema.Properties[string(field.Name)] = listIfNeeded(field, file)
		}
	}
	return schema
}

func optionsSchema(fields []options.Field) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeObject, AdditionalProperties: false, Properties: map[string]*huma.Schema{}}
	for _, field := range fields {
		property := listIfNeeded(field, valueSchema(field))
		property.Description = problem.Plain.Expand(field.Help)
		schema.Properties[string(field.Name)] = property
	}
	return schema
}

func listIfNeeded(field options.Field, value *huma.Schema) *huma.Schema {
	if field.IsList {
		return &huma.Schema{Type: huma.TypeArray, Items: value}
	}
	return value
}

func valueSchema(field options.Field) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	switch field.Type {
	case options.Switch:
		schema.Type = huma.TypeBoolean
	case options.Number:
		if schema.Type = huma.TypeInteger; field.Limit.Max > 0 {
			schema.Minimum, schema.Maximum = new(float64(field.Limit.Min)), new(float64(field.Limit.Max))
		}
		if n, err := strconv.Atoi(field.Default); err == nil {
			schema.Default = n
		}
	default:
		for _, choice := range field.Choices {
			schema.Enum = append(schema.Enum, choice)
		}
		if field.Default != "" {
			schema.Default = field.Default
		}
	}
	return schema
}
