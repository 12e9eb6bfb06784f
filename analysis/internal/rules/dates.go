package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pgnls/pgnls/notation/pgn"
)

const unknownDate = "????.??.??"

var badDate = &Rule{
	Code: "bad-date", Severity: Warning,
	Example: "[Date \"2024-10-13\"]\n\n1. e4 *",
	check: func(p *Pass) {
		for i := range p.Tags {
			tag := &p.Tags[i]
			if name := p.Bytes(tag.Name); tag.Key != pgn.DateKey && string(name) != "EventDate" && string(name) != "UTCDate" ||
				IsDate(p.Bytes(tag.Value)) {
				continue
			}
			readings, certain := dateReadings(strings.TrimSpace(p.Value(tag)))
			p.report(tag.Value, func(r *Report) {
				id := "bad-date"
				if len(readings) > 1 {
					id = "bad-date.ambiguous"
				} else if len(readings) == 0 && dateParts.Match(p.Bytes(tag.Value)) {
					id = "bad-date.impossible"
				}
				r.say(id, "Date", p.excerpt(tag.Value))
				for _, date := range readings {
					r.offerText(tag.Value, date)
				}
			}).Safe = certain && len(readings) == 1
		}
	},
}

// IsDate accepts YYYY.MM.DD if the calendar has it. Any digit may be a question mark.
func IsDate(date []byte) bool {
	if len(date) != len(unknownDate) || date[4] != '.' || date[7] != '.' {
		return false
	}
	year, month, day := dateField(date[:4], 2000), dateField(date[5:7], 1), dateField(date[8:], 1)
	if year < 0 || month < 1 || month > 12 || day < 1 {
		return false
	}
	return day <= 28 || time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() == day
}

// dateField is negative for what is no number.
func dateField(digits []byte, unknown int) int {
	value, known := 0, true
	for _, c := range digits {
		if c != '?' && c-'0' > 9 {
			return -1
		}
		value, known = value*10+int(c-'0'), known && c != '?'
	}
	if !known {
		return unknown
	}
	return value
}

var (
	dateParts   = regexp.MustCompile(`^([0-9?]{1,4})(?:[-./, ]+([0-9?]{1,4}))?(?:[-./, ]+([0-9?]{1,4}))?\.?$`)
	compactDate = regexp.MustCompile(`^(1[5-9]\d\d|20\d\d)(\d\d)(\d\d)$`)
)

// dateReadings returns the dates that a text may mean. They are not certain if
// only an unusual order makes sense of it.
func dateReadings(written string) (dates []string, certain bool) {
	if strings.Trim(written, "?.-/ ") == "" {
		return []string{unknownDate}, true
	}
	parts := dateParts.FindStringSubmatch(written)
	if parts == nil {
		if parts = compactDate.FindStringSubmatch(written); parts == nil {
			return nil, false
		}
	}
	add := func(year, month, day string) {
		if date := fmt.Sprintf("%s.%s.%s", year, twoDigits(month), twoDigits(day)); IsDate([]byte(date)) && !slices.Contains(dates, date) {
			dates = append(dates, date)
		}
	}
	switch first, second, third := parts[1], parts[2], parts[3]; {
	case len(first) == 4:
		if add(first, second, third); dates == nil && third != "" {
			add(first, third, second)
			return dates, false
		}
	case third == "":
		add(second, first, "")
	default:
		add(third, second, first)
		add(third, first, second)
	}
	return dates, true
}

func twoDigits(field string) string {
	switch {
	case field == "" || field == "?":
		return "??"
	case len(field) == 1:
		return "0" + field
	}
	return field
}
