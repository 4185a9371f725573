package wordsearch

import (
	"slices"
	"unicode"
)

// scriptOf returns the name that Unicode gives to a letter's script, such as "Han".
func scriptOf(letter rune) string {
	for name, script := range unicode.Scripts {
		if unicode.Is(script, letter) {
			return name
		}
	}
	return ""
}

// everydayLetters is for the scripts whose first letters in Unicode are rare ones.
// Those of Han are written alike in Simplified and Traditional Chinese and in
// Japanese. Seeds depend on them.
var everydayLetters = map[string]string{
	"Georgian": "აბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰ",
	"Han":      "人大小山水火木土天月中上下手心田石牛羊米竹花雨白林江生文年早",
	"Hangul":   "가나다라마바사아자차카타파하고노도로모보소오구무부수우기리미",
	"Hiragana": "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわん",
	"Katakana": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン",
}

// lettersOfScript returns letters that can fill a grid in a script.
func lettersOfScript(name string) []rune {
	if letters, listed := everydayLetters[name]; listed {
		return []rune(letters)
	}
	const enough = 24
	var letters []rune
	for r := rune(0); r <= unicode.MaxRune && len(letters) < enough; r++ {
		if unicode.Is(unicode.Scripts[name], r) && unicode.In(r, unicode.Lu, unicode.Lo) {
			letters = append(letters, r)
		}
	}
	return letters
}

// scriptWeights returns even weights for a list's letters and more of their scripts.
func scriptWeights(used []letterWeight) []letterWeight {
	var letters []rune
	var scripts []string
	for _, use := range used {
		letters = append(letters, use.letter)
		// Signs that several scripts share, such as the long vowel of Japanese, are "Common".
		if name := scriptOf(use.letter); scriptIndex(use.letter) < 0 && name != "Common" && !slices.Contains(scripts, name) {
			scripts, letters = append(scripts, name), append(letters, lettersOfScript(name)...)
		}
	}
	slices.Sort(letters)
	var weights []letterWeight
	for _, letter := range slices.Compact(letters) {
		weights = append(weights, letterWeight{letter: letter, weight: decoyWeight})
	}
	return weights
}
