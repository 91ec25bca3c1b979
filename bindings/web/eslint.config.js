import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', '.tools', 'src/generated'] },
  js.configs.recommended,
  { files: ['**/*.{ts,mts}'], extends: [ts.configs.strict] },
  // The checks that need types take long, so they are kept for what is shipped.
  {
    files: ['src/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ['**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser, drawFrame: 'readonly' } } },
  { rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
);
