package san

import (
	"slices"
	"strings"

	"github.com/pgnls/pgnls/notation/chess"
)

// Letter is a piece letter as written, before an [Alphabet] gives it a meaning.
// The zero value is no letter.
type Letter uint8

// LetterSet is a set of letters: bit n stands for Letter n.
type LetterSet uint64

// letterTexts is indexed by Letter. The Latin capitals come first, in order.
// "Кр" precedes "К" so that the longer one is matched first.
var letterTexts = strings.Split(" A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Ş Кр Ф Л С К Ρ Β Π Α Ι ♙ ♘ ♗ ♖ ♕ ♔", " ")

const (
	lastASCII     Letter = 26
	lastLatin     Letter = 27
	firstFigurine Letter = 38 // the pawn; the others follow in the order of chess.Role
)

// String returns the letter's text. Figurines are the white ones.
func (l Letter) String() string { return letterTexts[l] }

// Set returns the set that holds only l, which is empty for no letter.
func (l Letter) Set() LetterSet { return 1 << (l & 63) &^ 1 }

// Alphabet is the piece letters of one language. Every alphabet reads figurines too.
type Alphabet struct {
	code    string
	letters [8]Letter
	roles   [64]chess.Role
	set     LetterSet
}

// The letters for king, queen, rook, bishop and knight. Seventeen of the
// languages are those of section 17 of the PGN standard.
var alphabets = []*Alphabet{
	define("en", "K Q R B N"),
	define("fr", "R D T F C"),
	define("de", "K D T L S"),
	define("es", "R D T A C"),
	define("it", "R D T A C"),
	define("pt", "R D T B C"),
	define("nl", "K D T L P"),
	define("ca", "R D T A C"),
	define("cs", "K D V S J"),
	define("da", "K D T L S"),
	define("el", "Ρ Β Π Α Ι"),
	define("et", "K L V O R"),
	define("fi", "K D T L R"),
	define("hu", "K V B F H"),
	define("id", "R M B G K"),
	define("is", "K D H B R"),
	define("no", "K D T L S"),
	define("pl", "K H W G S"),
	define("ro", "R D T N C"),
	define("ru", "Кр Ф Л С К"),
	define("sv", "K D T L S"),
	define("tr", "Ş V K F A"),
	define("figurine", "♔ ♕ ♖ ♗ ♘"),
}

func define(code, letters string) *Alphabet {
	a := &Alphabet{code: code}
	for i, text := range strings.Fields(letters) {
		letter, role := Letter(slices.Index(letterTexts, text)), chess.King-chess.Role(i)
		a.letters[role], a.roles[letter] = letter, role
		a.set |= letter.Set()
	}
	for role := chess.Pawn; role <= chess.King; role++ {
		a.roles[firstFigurine+Letter(role-chess.Pawn)] = role
	}
	if code == "figurine" {
		a.set |= firstFigurine.Set()
	}
	return a
}

// English returns the alphabet of the PGN standard.
func English() *Alphabet { return alphabets[0] }

// Figurines returns the alphabet of ♔ ♕ ♖ ♗ ♘, whose code is "figurine".
func Figurines() *Alphabet { return alphabets[len(alphabets)-1] }

// Alphabets returns every alphabet, English first. Some languages share their letters.
func Alphabets() []*Alphabet { return slices.Clone(alphabets) }

// Lookup returns the alphabet with an ISO 639-1 code or "figurine", or nil.
func Lookup(code string) *Alphabet {
	for _, a := range alphabets {
		if a.code == code {
			return a
		}
	}
	return nil
}

// Code returns the name that [Lookup] knows the alphabet by.
func (a *Alphabet) Code() string { return a.code }

// Letters returns the alphabet's own letters.
func (a *Alphabet) Letters() LetterSet { return a.set }

// Letter returns the letter of a role. Pawns have none.
func (a *Alphabet) Letter(role chess.Role) Letter { return a.letters[role&7] }

// Role returns what a letter stands for, or NoRole if the alphabet lacks it.
func (a *Alphabet) Role(l Letter) chess.Role { return a.roles[l&63] }

// IsLatin reports whether the letters are Latin ones, which a typo can produce.
func (a *Alphabet) IsLatin() bool { return a.letters[chess.King] <= lastLatin }
