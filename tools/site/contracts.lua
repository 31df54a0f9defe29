-- Reads a C header as a list of items, and lays them out with prose that reflows.

local contracts = {}

-- Splits a header into items {comment = lines, code = lines}. A blank line or a new comment ends
-- an item, unless that is inside braces.
local function split(text)
  local items, item, in_comment, depth = {}, nil, false, 0
  for line in text:gmatch("([^\n]*)\n") do
    local opens_comment = depth == 0 and not in_comment and line:match("^/%*")
    if opens_comment or (line == "" and depth == 0) then
      item = nil
    end
    if (line ~= "" or depth > 0) and not (line:match("^#pragma once") or line:match("^#include")) then
      if not item then
        item = { comment = {}, code = {} }
        table.insert(items, item)
      end
      if opens_comment or in_comment then
        in_comment = not line:match("%*/$")
        table.insert(item.comment, (line:gsub("%s*%*/$", ""):gsub("^[/ ]%* ?", "")))
      else
        depth = depth + select(2, line:gsub("{", "")) - select(2, line:gsub("}", ""))
        table.insert(item.code, line)
      end
    end
  end
  return items
end

-- The functions and macros that an item is the first to declare: both sides of an #if name one.
local function declared_names(item, seen)
  local names = {}
  for _, line in ipairs(item.code) do
    local name = line:match("^#define ([%w_]+)")
      or (not line:match("^typedef") and line:match("^[%a_][%w_ *]*[ *]([%w_]+)%("))
    if name and not seen[name] then
      seen[name] = true
      table.insert(names, name)
    end
  end
  return names
end

function contracts.read(name, text)
  local header = { name = name, items = split(text), week = tonumber(text:match("^/%* Week (%d+)")) }
  local seen = {}
  for _, item in ipairs(header.items) do
    item.names = declared_names(item, seen)
  end
  return header
end

-- Comments are plain text, in which only `code` is marked.
local function inlines_of(text)
  local inlines = {}
  for plain, code in (text .. "``"):gmatch("([^`]*)`([^`]*)`") do
    table.insert(inlines, pandoc.Str(plain))
    if code ~= "" then
      table.insert(inlines, pandoc.Code(code))
    end
  end
  return inlines
end

-- Groups a comment's lines into paragraphs, and runs of indented lines.
local function comment_runs(lines)
  local runs, run = {}, nil
  for _, line in ipairs(lines) do
    local indented = line:match("^ ") ~= nil
    if line == "" then
      run = nil
    elseif run and run.indented == indented then
      table.insert(run, line)
    else
      run = { line, indented = indented }
      table.insert(runs, run)
    end
  end
  return runs
end

local function comment_blocks(lines)
  local blocks = pandoc.List()
  for _, run in ipairs(comment_runs(lines)) do
    if run.indented then
      local rows = {}
      for _, line in ipairs(run) do
        table.insert(rows, pandoc.Para(inlines_of((line:gsub("^  ", "")))))
      end
      blocks:insert(pandoc.Div(rows, { class = "indented" }))
    else
      blocks:insert(pandoc.Para(inlines_of(table.concat(run, " "))))
    end
  end
  return blocks
end

-- Takes the "---- Title ----" off the start of a comment. Returns it, if any, and the rest.
local function take_title(lines)
  local title, rest = table.concat(lines, "\n"):match("^%-%-%-%- (.-) %-%-%-%-(.*)")
  if not title then
    return nil, lines
  end
  local others = {}
  for line in rest:gmatch("\n([^\n]*)") do
    table.insert(others, line)
  end
  return title, others
end

function contracts.blocks(header)
  local blocks = pandoc.List({ pandoc.Header(2, { pandoc.Str(header.name) }, { id = header.name }) })
  for _, item in ipairs(header.items) do
    local title, comment = take_title(item.comment)
    if title then
      blocks:insert(pandoc.Header(3, inlines_of(title)))
    end
    local body = comment_blocks(comment)
    if #item.code > 0 then
      body:insert(1, pandoc.CodeBlock(table.concat(item.code, "\n"), { class = "c" }))
      for _, name in ipairs(item.names) do
        body:insert(1, pandoc.Div({}, { id = name }))
      end
      body = { pandoc.Div(body, { class = "contract" }) }
    end
    blocks:extend(body)
  end
  return blocks
end

return contracts
