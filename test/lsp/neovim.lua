-- Edits the current buffer through Neovim's LSP client, and prints what it observes as JSON.
local function wait_until(description, predicate)
  assert(vim.wait(20000, predicate, 20), 'Timeout while waiting for ' .. description)
end

local function get_text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
end

local function wait_for_edit(description, action)
  local previous_text = get_text()
  action()
  wait_until(description, function() return get_text() ~= previous_text end)
end

local function run_session()
  local observed = {}
  wait_until('a diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
  observed.diagnostic = vim.diagnostic.get(0)[1].code

  vim.api.nvim_win_set_cursor(0, { 2, 0 })
  wait_for_edit('the quick fix', function() vim.lsp.buf.code_action({ apply = true }) end)
  wait_for_edit('formatting', function() vim.lsp.buf.format({ async = true }) end)
  vim.fn.search('gun ')
  wait_for_edit('the rename', function() vim.lsp.buf.rename('rifle') end)
  wait_until('a hint', function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
  observed.hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label
  observed.text = get_text()

  vim.lsp.buf.definition()
  wait_until('the definition', function() return vim.fn.expand('%:t') == 'guns.wcalc' end)
  observed.definition = vim.api.nvim_get_current_line()
  return observed
end

vim.schedule(function()
  local _, result = pcall(run_session)
  io.stdout:write(vim.json.encode(result))
  vim.cmd('qall!')
end)
