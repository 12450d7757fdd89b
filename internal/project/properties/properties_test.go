package properties

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestParse(t *testing.T) {
	got, err := Parse(`# a comment does not continue \
a = 1
! nor this
b: two \
   # lines
=========
c\ d\=e=\u00e9\\
spaced value=x
bare
last=\`)
	want := []Entry{
		{"a", "1", 2, 2, true}, {"b", "two # lines", 4, 5, true}, {"c d=e", `é\`, 7, 7, true},
		{"spaced", "value=x", 8, 8, false}, {"bare", "", 9, 9, false}, {"last", "", 10, 10, true},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOverrideRemovesWhatQuarkusWouldPrefer(t *testing.T) {
	const text = "# Stock\nurl=a\\\n b\n%prod.url=c\nclient.\"x\".url=d\nport=1\n%dev.port=2\n"
	entries, _ := Parse(text)
	got, left := Override(text, entries, map[string]string{"url": "new", "client.x.url": "${X}", "%dev.port": "3"})
	if got != "# Stock\nport=1\n\n%dev.port=3\nclient.x.url=${X}\nurl=new\n" || len(left) != 1 || left[0].Line != 6 {
		t.Errorf("got %q and %v", got, left)
	}
}

func TestOverridesStayText(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	characters := []rune("au \t\f\n\r\\=:#!${}é日😀")
	word := func(least int) string {
		word := make([]rune, least+random.IntN(6))
		for i := range word {
			word[i] = characters[random.IntN(len(characters))]
		}
		return string(word)
	}
	const text = `kept=1\`
	entries, _ := Parse(text)
	for range 2000 {
		want := map[string]string{word(1): word(0), word(1): word(0)}
		written, _ := Override(text, entries, want)
		want["kept"] = "1"
		read, err := Parse(written)
		got := map[string]string{}
		for _, entry := range read {
			got[entry.Key] = entry.Value
		}
		if err != nil || !maps.Equal(got, want) {
			t.Fatalf("%q was written as %q, and read as %q, %v", want, written, got, err)
		}
	}
}
