// Sets a composition. Its strings are shown as they are, never evaluated.
#let digest = json(bytes(sys.inputs.digest))
#let words = digest.wording
#let accent = rgb("#1f5c8b")
#let muted = rgb("#59636e")

// A word that could be wider than the line may break anywhere.
#let long-word = regex("\S{35,}")
#let plain(string, long: long-word) = string.replace(long, word => word.text.clusters().join("\u{200b}"))

#set document(title: digest.title)
#set text(font: "Libertinus Serif", size: 11pt, lang: digest.language)
#set par(leading: 0.6em, spacing: 0.8em)
#set page(paper: "a4", margin: (x: 24mm, top: 22mm, bottom: 25mm), footer: context {
  set text(size: 9pt, fill: muted)
  grid(columns: (1fr, auto), gutter: 2em, plain(digest.title), counter(page).display())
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

#let source-of(entry, long: long-word) = {
  (linked(entry, entry.outlet, long), entry.date, entry.remark).filter(part => part != "").join(", ")
}
#let copies-of(entry, long: long-word) = if entry.copies.len() > 0 {
  let outlets = entry.copies.map(copy => {
    linked(copy, if copy.outlet == "" { copy.title } else { copy.outlet }, long)
    if copy.remark != "" { " (" + plain(copy.remark) + ")" }
  })
  words.also_reported + " (" + str(outlets.len()) + "): " + outlets.join(", ")
}

#let pattern-table(story) = {
  heading(level: 2, plain(story.title))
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

#let item(entry, level) = {
  heading(level: level, bookmarked: level == 2, text(lang: entry.language, plain(entry.title)))
  if source-of(entry) != none { aside(source-of(entry), sticky: entry.text != "") }
  if entry.text != "" {
    set text(lang: entry.language, hyphenate: true)
    for paragraph in entry.text.split("\n\n") { par(plain(paragraph)) }
  }
  if entry.copies.len() > 0 { aside(copies-of(entry)) }
}

#block(below: 0.9em, text(size: 26pt, weight: "bold", plain(digest.title, long: regex("\S{17,}"))))
#text(fill: muted, words.dateline + "  ·  " + words.summary)
#aside(words.legend)

#if digest.sections.len() > 1 {
  block(above: 1.6em, text(size: 12.5pt, weight: "bold", words.contents))
  outline(title: none, depth: 1)
}

#for section in digest.sections {
  heading(level: 1, plain(section.name, long: regex("\S{26,}")))
  for story in section.stories {
    if story.table != none {
      pattern-table(story)
      continue
    }
    item(story.entries.first(), 2)
    for entry in story.entries.slice(1) { block(above: 1.25em, inset: (left: 7mm), item(entry, 3)) }
  }
}
