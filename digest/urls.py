from allauth.account import views as accounts
from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import path
from django.views.i18n import set_language

from digest.views import comparisons, corpora, digests, documents, editor, entries, exports, home, setup

urlpatterns = [
    path("", home.home, name="home"),
    path("demo/", home.demo, name="demo"),
    path("setup/<str:token>/", setup.create_admin, name="setup"),
    # Only these three of allauth's pages are mounted, so there is no sign-up.
    path("sign-in/", accounts.login, name="account_login"),
    path("sign-out/", accounts.logout, name="account_logout"),
    path("password/", accounts.password_change, name="account_change_password"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("upload/", corpora.upload, name="upload"),
    path("imports/<int:job_id>/", corpora.import_progress, name="import"),
    path("corpora/<int:corpus_id>/", corpora.report, name="corpus"),
    path("corpora/<int:corpus_id>/digests/", digests.create, name="create_digest"),
    path("corpora/<int:corpus_id>/compare/", comparisons.start, name="compare"),
    path("corpora/<int:corpus_id>/compare-copies/", comparisons.start, {"of_copies": True}, name="compare_copies"),
    path("comparisons/<int:comparison_id>/", comparisons.show, name="comparison"),
    path("comparisons/<int:comparison_id>/retry/", comparisons.retry, name="retry_comparison"),
    path("comparisons/<int:comparison_id>/delete/", comparisons.delete, name="delete_comparison"),
    path("comparisons/<int:comparison_id>/csv/", comparisons.download, name="comparison_csv"),
    path("outcomes/<int:outcome_id>/heat-map/", comparisons.heat_map, name="heat_map"),
    path("outcomes/<int:outcome_id>/use/", comparisons.use, name="use_outcome"),
    path("digests/<int:digest_id>/", digests.show, name="digest"),
    path("digests/<int:digest_id>/progress/", digests.progress, name="build_progress"),
    path("digests/<int:digest_id>/retry/", digests.retry, name="retry_build"),
    path("digests/<int:digest_id>/cards/", editor.cards, name="cards"),
    path("digests/<int:digest_id>/text-mode/", editor.text_mode, name="text_mode"),
    path("digests/<int:digest_id>/rubrics/", editor.add_rubric, name="add_rubric"),
    path("digests/<int:digest_id>/exports/", exports.start, name="start_export"),
    path("stories/<int:story_id>/move/", editor.move, name="move"),
    path("digests/<int:digest_id>/excluded/", entries.excluded, name="excluded"),
    path("digests/<int:digest_id>/sent/", exports.mark_sent, name="mark_sent"),
    path("entries/<int:entry_id>/copy/", entries.copy, name="copy"),
    path("entries/<int:entry_id>/lead/", entries.make_lead, name="make_lead"),
    path("entries/<int:entry_id>/unfold/", entries.unfold, name="unfold"),
    path("entries/<int:entry_id>/exclude/", entries.exclude, name="exclude"),
    path("entries/<int:entry_id>/bring-back/", entries.bring_back, name="bring_back"),
    path("entries/<int:entry_id>/restore/", entries.restore, name="restore"),
    path("exports/<int:job_id>/", exports.progress, name="export"),
    path("exports/<int:job_id>/file/", exports.download, name="download"),
    path("documents/<int:document_id>/", documents.show, name="document"),
    path("admin/", admin.site.urls),
]
