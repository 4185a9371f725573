package cli

import (
	"slices"

	"github.com/alecthomas/kong"
)

// generalGroup holds the flags of every command.
var generalGroup = &kong.Group{Key: "General", Title: "General:"}

// printHelp lists a command's own flags first, then those that it inherits, such as
// NATS's, and the general ones last. kong would begin with the inherited ones.
func printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	command := parsed.Selected()
	if command == nil {
		command = parsed.Model.Node
	}
	var own, general []*kong.Flag
	// The program ends after its help, so the model may be changed.
	for node := command; node != nil; node = node.Parent {
		for _, flag := range node.Flags {
			if flag == parsed.Model.HelpFlag {
				flag.Help, flag.Group = "Print this help.", generalGroup
			}
			if flag.Group != nil && flag.Group.Key == generalGroup.Key {
				general = append(general, flag)
			} else {
				own = append(own, flag)
			}
		}
		node.Flags = nil
	}
	command.Flags = slices.Concat(own, general)
	return kong.DefaultHelpPrinter(options, parsed)
}

// headings words a group's tag as kong words its own headings, with a colon.
func headings(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		switch node := node.(type) {
		case *kong.Node:
			node.Group = withColon(node.Group)
		case *kong.Flag:
			node.Group = withColon(node.Group)
		}
		return next(nil)
	})
}

func withColon(group *kong.Group) *kong.Group {
	if group == nil {
		return nil
	}
	return &kong.Group{Key: group.Key, Title: group.Key + ":"}
}
