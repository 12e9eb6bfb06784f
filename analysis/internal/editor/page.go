package editor

import (
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/text"
)

// page builds a hover as Markdown or as plain text. Every string is escaped on
// its way in, so text from the file can never become markup.
type page struct {
	markdown   bool
	paragraphs []string
}

// add writes a paragraph. Any of its three parts may be empty.
func (p *page) add(bold, italic, plain string) {
	var parts []string
	for i, part := range []string{bold, italic, plain} {
		if part == "" {
			continue
		}
		if part = strings.TrimSpace(text.Printable(part)); p.markdown {
			mark := "**"[:2-i]
			part = mark + escapeMarkdown(part, i < 2) + mark
		}
		parts = append(parts, part)
	}
	if parts != nil {
		p.paragraphs = append(p.paragraphs, strings.Join(parts, ", "))
	}
}

func (p *page) board(lines []string) {
	drawn := strings.Join(lines, "\n")
	if p.markdown {
		drawn = "```text\n" + drawn + "\n```"
	}
	p.paragraphs = append(p.paragraphs, drawn)
}

func (p *page) String() string { return strings.Join(p.paragraphs, "\n\n") }

// escapeMarkdown escapes only what could take effect, since terminal editors
// show the backslashes.
func escapeMarkdown(s string, inline bool) string {
	var escaped strings.Builder
	number := !inline
	for i, r := range s {
		rest := s[i+1:]
		switch {
		case strings.ContainsRune("\\`*_[]<>&~|@", r),
			!inline && i == 0 && strings.ContainsRune("#+-=", r),
			number && i > 0 && (r == '.' || r == ')'),
			r == ':' && strings.HasPrefix(rest, "//"),
			r == '.' && i >= 3 && strings.EqualFold(s[i-3:i], "www"),
			r == '$' && strings.HasPrefix(rest, "("):
			escaped.WriteByte('\\')
		}
		number = number && r >= '0' && r <= '9'
		escaped.WriteRune(r)
	}
	return escaped.String()
}
