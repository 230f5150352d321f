// Sets a composition. Its strings are shown as they are, never evaluated.
#let digest = json("digest.json")
#let house = json("house.json")
#let words = digest.wording
#let accent = rgb("#1f5c8b")
#let muted = rgb("#59636e")
#let in-appendix = digest.appendix.map(full => (str(full.id), true)).to-dict()

// A character that no font has is shown by its code. A word that could be wider than the line may break anywhere.
#let missing = if house.missing != "" { regex("[" + house.missing + "]") }
#let coded(found) = "‹U+" + upper(str(found.text.to-unicode(), base: 16)) + "›"
#let long-word = regex("\\S{35,}")
#let plain(string, long: long-word) = {
  if missing != none { string = string.replace(missing, coded) }
  string.replace(long, word => word.text.clusters().join("\u{200b}"))
}
#let marked(name, body) = [#body#label(name)]
#let jump(name, body) = link(label(name), text(fill: accent, body))

#set document(title: digest.title)
#set text(font: "Libertinus Serif", size: 11pt, lang: digest.language)
#set par(leading: 0.6em, spacing: 0.95em)
#set page(paper: "a4", margin: (x: 24mm, top: 22mm, bottom: 25mm), footer: {
  set text(size: 9pt, fill: muted)
  let name = (digest.title, words.issue).filter(part => part != "").join("  ·  ")
  grid(columns: (1fr, auto), gutter: 2em, plain(name), context counter(page).display())
})

#show heading.where(level: 1): it => block(
  above: 2em, below: 1em, width: 100%, sticky: true, inset: (bottom: 0.4em), stroke: (bottom: 0.6pt + accent),
  text(size: 17pt, fill: accent, it.body),
)
#show heading.where(level: 2): set text(size: 12.5pt)
#show heading.where(level: 2): set block(above: 1.8em, below: 0.6em)
#show heading.where(level: 3): set text(size: 10.5pt)
#show heading.where(level: 3): set block(above: 1.1em, below: 0.6em)

#let linked(source, name, long) = if source.url == "" or source.url.len() > 4000 { plain(name, long: long) } else {
  link(source.url, text(fill: accent, plain(name, long: long)))
}
#let aside(body, sticky: false) = block(above: 0.7em, below: 0.7em, sticky: sticky, text(size: 9.5pt, fill: muted, body))
#let subheading(body) = block(above: 1.7em, below: 0.8em, sticky: true, text(size: 12.5pt, weight: "bold", fill: accent, body))
// Typst keeps several copies of lines that lie straight on the page; in a block they take a third less memory.
// Bare blocks save a third again, but are not tagged as paragraphs, so only a very long digest gets them.
#let paragraph-of = if house.is_long { block.with(width: 100%) } else { par }
#let prose(string, language) = if string != "" {
  set text(lang: language, hyphenate: true)
  set par(justify: true, linebreaks: "simple")
  block(width: 100%, for line in string.split("\n").filter(part => part != "") { paragraph-of(plain(line)) })
}
#let note(string) = if string != "" {
  block(
    width: 100%, above: 0.9em, below: 0.9em, inset: (x: 8pt, y: 6pt), fill: rgb("#eef3f8"), stroke: (left: 2pt + accent),
    text(size: 10pt, strong(words.note + ". ") + plain(string)),
  )
}

#let source-of(entry, long: long-word, more: ()) = {
  (linked(entry, entry.outlet, long), entry.date, plain(entry.remark), ..more).filter(part => part != "").join(", ")
}
#let copies-of(entry, long: long-word) = if entry.copies.len() > 0 {
  let outlets = entry.copies.map(copy => {
    linked(copy, if copy.outlet == "" { copy.title } else { copy.outlet }, long)
    if copy.remark != "" { " (" + plain(copy.remark) + ")" }
  })
  words.also_reported + " (" + str(outlets.len()) + "): " + outlets.join(", ")
}

#let pattern-table(story) = {
  block(sticky: true, text(lang: story.entries.first().language, plain(story.table.wording)))
  set text(size: 8.5pt)
  set par(leading: 0.45em)
  for grid in digest.grids.at(str(story.id)) {
    // Widths count average letters; a run of capitals needs more room.
    let longs = grid.widths.map(width => regex("\\S{" + str(calc.max(4, calc.floor(width - 1))) + ",}|[\\p{Lu}]{" + str(calc.max(4, calc.floor(width * 0.7))) + ",}"))
    let fitted(cells) = cells.zip(longs).map(((cell, long)) => plain(cell, long: long))
    table(
      columns: grid.widths.map(width => width * 1fr),
      inset: (x: 3pt, y: 3.5pt),
      stroke: (_, row) => (bottom: if row == 0 { 0.6pt + accent } else { 0.3pt + luma(200) }),
      table.header(..fitted(grid.names).map(strong)),
      ..for (cells, entry) in grid.rows.zip(story.entries) {
        fitted(cells)
        if grid.has_sources {
          let parts = (source-of(entry, long: longs.last()), copies-of(entry, long: longs.last()))
          (text(fill: muted, parts.filter(part => part != none).join("; ", default: "")),)
        }
      },
    )
  }
}

#let item(entry, noted: "") = {
  let more = if str(entry.id) in in-appendix { (jump("text" + str(entry.id), words.full_text),) } else { () }
  let source = source-of(entry, more: more)
  if source != none { aside(source, sticky: entry.text != "") }
  prose(entry.text, entry.language)
  note(noted)
  if entry.copies.len() > 0 { aside(copies-of(entry)) }
}

#block(width: 100%, below: 1.2em, inset: (bottom: 0.9em), stroke: (bottom: 1.5pt + accent), grid(
  columns: (1fr, auto), column-gutter: 1.5em, align: bottom,
  {
    block(below: 0.9em, text(size: 26pt, weight: "bold", plain(digest.title, long: regex("\\S{17,}"))))
    text(fill: muted, words.dateline)
  },
  if house.logo { layout(_ => {
    let logo = image("logo.png", height: 16mm)
    if measure(logo).width > 50mm { image("logo.png", width: 50mm) } else { logo }
  }) },
))
#prose(digest.introduction, digest.language)

#let pointer(name, body, indent: 0mm) = block(above: 0.65em, below: 0.65em, inset: (left: indent), link(label(name), grid(
  columns: (1fr, 2em), align: (left, right + bottom),
  body + [ ] + box(width: 1fr, text(fill: muted, repeat(gap: 0.3em)[.])),
  context counter(page).at(label(name)).first(),
)))
#if digest.top_stories.len() > 0 { subheading(words.top_stories) }
#for top in digest.top_stories { pointer("story" + str(top.story), strong(plain(top.title))) }
#if digest.contents.len() > 0 { subheading(words.contents) }
#for line in digest.contents {
  if line.level == 1 { pointer(line.anchor, text(weight: "semibold", plain(line.title))) } else {
    pointer(line.anchor, text(size: 9.5pt, plain(line.title)), indent: 5mm)
  }
}
#block(above: 1.4em, text(size: 9pt, fill: muted, words.summary + ". " + words.legend))

#for section in digest.sections {
  marked("rubric" + str(section.id), heading(level: 1, plain(section.name, long: regex("\\S{26,}"))))
  for story in section.stories {
    let lead = story.entries.first()
    marked("story" + str(story.id), heading(level: 2, text(lang: lead.language, plain(story.title))))
    if story.table != none {
      pattern-table(story)
      note(story.note)
      continue
    }
    item(lead, noted: story.note)
    for entry in story.entries.slice(1) {
      block(above: 1.25em, inset: (left: 7mm), {
        heading(level: 3, bookmarked: false, text(lang: entry.language, plain(entry.title)))
        item(entry)
      })
    }
  }
}

#if digest.appendix.len() > 0 {
  pagebreak()
  marked("appendix", heading(level: 1, words.full_texts))
}
#for full in digest.appendix {
  marked("text" + str(full.id), heading(level: 2, bookmarked: false, text(lang: full.language, plain(full.title))))
  aside(source-of(full, more: (jump("story" + str(full.story), words.back),)), sticky: true)
  prose(full.text, full.language)
}
