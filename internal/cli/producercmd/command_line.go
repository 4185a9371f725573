package producercmd

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/pkg/jobs"
)

// sameCommand returns the command line that resumes an order, without any
// password, since it ends up in logs.
func sameCommand(args []string, addName bool, name jobs.Name) string {
	var kept []string
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		flag, value, joined := strings.Cut(rest[0], "=")
		if flag != "--nats" && flag != "--nats-password" {
			kept = append(kept, rest[0])
			continue
		}
		if !joined && len(rest) > 1 {
			value, rest = rest[1], rest[1:]
		}
		if flag == "--nats" {
			kept = append(kept, flag, queue.Redact(value))
		}
	}
	if addName {
		// After "--" everything is an argument.
		end := slices.Index(append(kept, "--"), "--")
		kept = slices.Insert(kept, end, "--order", string(name))
	}
	return commandLine(args[0], kept...)
}

func retryCommandLine(order jobs.Name, conn *connection, local localFlags) string {
	if conn.remote() {
		return manageCommandLine("retry", order, conn)
	}
	args := []string{"retry", string(order), "--out", local.Out}
	if local.S3.Endpoint != "" {
		args = append(args, "--s3-endpoint", local.S3.Endpoint)
	}
	return commandLine(os.Args[0], args...)
}

func manageCommandLine(verb string, order jobs.Name, conn *connection) string {
	return commandLine(os.Args[0], verb, string(order), "--nats", queue.Redact(conn.NATS.URL))
}

// builtByGoRun matches a binary in a temporary folder or in the build cache, which
// is no name to give out.
var builtByGoRun = regexp.MustCompile(`(/go-build\d+/b\d+/exe|/[0-9a-f]{64}-d)/[^/]+$`)

func commandLine(program string, args ...string) string {
	quote := shellQuote
	if runtime.GOOS == "windows" {
		quote = windowsQuote
	}
	words := []string{quote(program)}
	if builtByGoRun.MatchString(filepath.ToSlash(program)) {
		words = []string{"go run ./cmd/producer"}
	}
	for _, arg := range args {
		words = append(words, quote(arg))
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

func shellQuote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

var plainWindowsWord = regexp.MustCompile(`^[\w+=:./\\-]+$`)

// windowsQuote uses double quotes, the only ones that both cmd and PowerShell know.
func windowsQuote(word string) string {
	if plainWindowsWord.MatchString(word) {
		return word
	}
	// A backslash at the end would escape the closing quote.
	backslashes := word[len(strings.TrimRight(word, `\`)):]
	return `"` + strings.ReplaceAll(word, `"`, `""`) + backslashes + `"`
}
