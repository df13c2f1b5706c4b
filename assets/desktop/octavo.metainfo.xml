<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.octavo.Octavo</id>
  <name>Octavo</name>
  <summary>Read EPUB books on pages that bend like paper</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <developer_name>The Octavo Project</developer_name>
  <description>
    <p>
      Octavo keeps your EPUB books in a wooden bookcase. Take one down, and it opens at your place, set like a fine
      printed book, with leaves that follow your hand.
    </p>
    <ul>
      <li>Search in a book or across the library, highlights, notes, bookmarks and offline dictionaries</li>
      <li>Right-to-left scripts, vertical text, fixed layout and mathematics</li>
      <li>Watched folders and calibre libraries</li>
    </ul>
  </description>
  <launchable type="desktop-id">octavo.desktop</launchable>
  <provides>
    <binary>octavo</binary>
    <mediatype>application/epub+zip</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
